// Choosing the rules of a table. Only choices that fit together are offered.

/** @import {Options, Welcome} from "../session/types.js" */
import { h } from "../kit/dom.js";
import { ASK_LABELS, counted } from "../kit/words.js";

const MAX_PLAYERS = 9;
const MAX_ENTRANTS = 32;
const MAX_DECKS = 8;
const BOUND_TO_GAME = ["decks", "ace_high", "race_op", "head_start"];
/** The options that only some games have. @type {[keyof Options, string, [unknown, string][]][]} */
// biome-ignore format: a table reads best as one
const CHOICES = [
  ["ace_high", "Ace", [[false, "Low, worth 1"], [true, "High"]]],
  ["decks", "Decks", [[null, "Enough"], ...[1, 2, 3, 4, 5, 6, 7, 8].map((n) => /** @type {[number, string]} */ ([n, `${n}`]))]],
  ["down", "Face down in a war", [[3, "3 cards"], [2, "2 cards"], [1, "1 card"], [0, "None"]]],
  ["short", "Too few for a war", [["out", "You are out"], ["last-card", "Play your last card"]]],
  ["spare", "Spare cards", [[0, "None"], [1, "1 spare"], [2, "2 spares"]]],
  ["race_op", "Race on", [["product", "Times"], ["sum", "Adding"]]],
  ["head_start", "Head start", [[false, "Off"], [true, "On"]]],
  ["pace", "Computer’s pace", [["medium", "Medium"], ["easy", "Easy"], ["hard", "Hard"]]],
];

/** @param {number[]} list */
const numbers = (list) => list.map((n) => [String(n), String(n)]);

/** @type {(first: number, last: number) => number[]} */
const range = (first, last) => Array.from({ length: last - first + 1 }, (_, at) => first + at);

export class RulesForm {
  /** @type {Record<string, string>} */
  #chosen = {};

  /** The fields, and the `join` that they add up to. @param {Welcome} welcome */
  read(welcome, isCup = false) {
    /** @type {Element[]} */
    const fields = [];
    const hosts = welcome.presets[0].options;
    /**
     * A choice that no longer fits gives way to the host's, or else to the first.
     * @type {(label: string, choices: string[][], usual?: string) => string}
     */
    const choose = (label, choices, usual) => {
      const among = (/** @type {string | undefined} */ wanted) => choices.find(([each]) => each === wanted);
      const [value] = among(this.#chosen[label]) ?? among(usual) ?? choices[0];
      const options = choices.map(([each, text]) => h("option", { value: each, "data-key": each }, text));
      const onchange = (/** @type {any} */ event) => (this.#chosen[label] = event.target.value);
      fields.push(h("label", { "data-key": label }, label, h("select", { value, onchange }, options)));
      return value;
    };
    const name = choose(
      "Game",
      welcome.games.map((each) => [each.name, each.title]),
      hosts.game ?? undefined,
    );
    const game = welcome.games.find((each) => each.name === name);
    const tops = [3, 5, 9, 10].filter((top) => top <= (game?.top_rank ?? 0) && !welcome.prepared);
    const top = Number(choose("Cards", [["", "The usual"], ...tops.map((n) => [String(n), `1 to ${n}`])]));
    const usual = hosts.minutes ?? (hosts.rounds ? "" : isCup ? 3 : 10);
    const offered = new Set([...(isCup ? [1, 2, 3, 5, 10] : [2, 5, 10, 15, 20, 30]), usual || 5]);
    const lengths = numbers([...offered].sort((a, b) => a - b));
    if (!usual) lengths.push(["", `After ${counted(hosts.rounds ?? 0, "round")}`]);
    else if (!isCup && !hosts.minutes) lengths.push(["", "The whole game"]);
    const minutes = Number(choose(isCup ? "Minutes a match" : "Minutes", lengths, String(usual)));
    const sizes = isCup ? range(3, MAX_ENTRANTS) : range(welcome.seats ?? 2, welcome.seats ?? MAX_PLAYERS);
    const players = Number(choose(isCup ? "Players" : "Seats", numbers(sizes), isCup ? "4" : undefined));
    const seats = isCup ? 2 : players;
    const bots = Number(choose("Computers", numbers(range(0, players - 1))));
    /** @type {Options} */
    const options = { game: name, ranks: top ? range(1, top) : undefined, minutes: minutes || undefined };
    const has = (/** @type {string} */ choice) => game?.choices?.includes(choice);
    const ask = has("ask") && choose("Questions", [["", "The usual"], ...ASK_LABELS]);
    for (const [field, label, choices] of CHOICES) {
      if (!(has(field) || (field === "pace" && options.spare))) continue;
      const chosen = choose(
        label,
        choices.map(([value, text]) => [JSON.stringify(value), text]),
        name === hosts.game || !BOUND_TO_GAME.includes(field) ? JSON.stringify(hosts[field]) : undefined,
      );
      Object.assign(options, { [field]: JSON.parse(chosen) });
    }
    // A few ranks are dealt from several decks, so that each pile is as large as in a whole game.
    if (top && !options.decks) options.decks = Math.min(Math.ceil((seats * 26) / (4 * top)), MAX_DECKS);
    return {
      fields,
      seats,
      join: { options, players, bots, ask: ask || undefined, timed: false, fresh: true, play_on: false },
    };
  }
}
