// The players' places at the table: their piles and their cards.

/** @import {Table} from "./table.js" */
/** @import {View} from "./types.js" */
import { cardBack, cardFace, pile } from "./cards.js";
import { h } from "./dom.js";

/** The number of columns that gives the largest cards in this window. */
function bestColumns(/** @type {number} */ players, /** @type {number} */ handSize) {
  const box = document.querySelector(".felt")?.getBoundingClientRect();
  const [width, height] = box ? [box.width, box.height] : [innerWidth, innerHeight * 0.6];
  const cardWidth = (/** @type {number} */ columns) =>
    Math.min(width / columns / handSize, (height / Math.ceil(players / columns) - 80) / 1.5);
  const options = Array.from({ length: players }, (_, at) => players - at);
  return options.reduce((best, columns) => (cardWidth(columns) > cardWidth(best) ? columns : best));
}

/** @type {(table: Table, view: View) => Element} */
export function felt(table, view) {
  const { question } = table.session;
  // "What do your cards make?" is about one hand, so only that one is shown, as large as it can be.
  const seats = question?.kind === "score" ? [question.seat] : [...view.seats.keys()];
  const columns = bestColumns(seats.length, view.hand_size);
  const style = `--columns: ${columns}; --rows: ${Math.ceil(seats.length / columns)}; --hand: ${view.hand_size}`;
  const places = seats.map((at) => place(table, view, at));
  return h("div.felt", {}, h("div.places", { style }, places));
}

/** @type {(table: Table, view: View, at: number) => Element} */
function place(table, view, at) {
  const { session } = table;
  const seat = view.seats[at];
  const mine = at === session.seat;
  const won = view.outcome?.type === "taken" && view.outcome.by === at && !table.cleared;
  return h(
    `section.place.${mine ? "mine" : ""}.${seat.out ? "out" : ""}.${won ? "won" : ""}`,
    { "data-key": at, "aria-label": seat.name, onclick: mine && session.mayFlip && (() => table.flip()) },
    h(
      "h2",
      {},
      h("bdi", {}, seat.name),
      seat.kind === "auto" && h("small", {}, "auto"),
      h("b", {}, view.piles[at]),
    ),
    pile(view.piles[at], Math.max(...view.piles)),
    hand(table, view, at),
    h("p.caption", {}, caption(table, view, at)),
  );
}

/** @type {(table: Table, view: View, at: number) => Element} */
function hand(table, view, at) {
  const { session, counter } = table;
  const { reveal, outcome } = view;
  const seat = view.seats[at];
  if (table.pacer.cardsDown && outcome?.type === "war" && outcome.seats.includes(at) && !seat.out) {
    return h(
      "div.hand.laying",
      { "data-key": "down" },
      Array.from({ length: table.pacer.cardsDown }, cardBack),
    );
  }
  if (!reveal || table.cleared || seat.presence === "left") {
    return h("div.hand", { "data-key": "back" }, !seat.out && cardBack());
  }
  const choice = session.question?.choices?.find((choice) => choice.seat === at);
  const pointing = choice && !table.counting;
  const faces = reveal.cards[at].map((card, n) =>
    cardFace(
      card,
      reveal.values[at][n],
      (pip) => counter.numberAt(at, n, pip),
      session.question && !pointing ? (pip) => counter.touch(at, n, pip) : undefined,
    ),
  );
  const key = `${reveal.round} ${reveal.pot}`;
  const turning = view.turn.phase === "race" ? "" : "turning";
  const pointer =
    choice &&
    h(`button.choice.${pointing ? "over" : "under"}.${session.hint?.answer === choice.text ? "shown" : ""}`, {
      "aria-label": `${seat.name}: ${reveal.values[at].join(" and ")}`,
      onclick: () => session.answer(choice.text),
    });
  return h(`div.hand.${turning}`, { "data-key": key }, faces, pointer);
}

/** @type {(table: Table, view: View, at: number) => string} */
function caption(table, view, at) {
  const seat = view.seats[at];
  const { outcome, turn } = view;
  if (seat.presence !== "here") return seat.presence;
  if (seat.out) return "out";
  if (turn.head_starts?.[at]) return `${turn.head_starts[at]} s ahead`;
  if (turn.phase === "ask") return turn.waiting.includes(at) && at !== table.session.seat ? "thinking…" : "";
  const showing = outcome && !table.cleared;
  return [
    showing && view.hand_size > 1 && outcome.scores[at] && `= ${outcome.scores[at]}`,
    showing && outcome.type === "taken" && outcome.by === at && `★ +${outcome.pot}`,
    seat.wants_stop && "wants to stop",
  ]
    .filter(Boolean)
    .join("  ");
}
