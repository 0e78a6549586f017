// Before a match: the lobby, and a table of one's own.

/** @import {Session} from "../session/session.js" */
/** @import {Welcome} from "../session/types.js" */
import { button, h } from "../kit/dom.js";
import { submitted } from "./entry.js";
import { animal } from "../kit/animals.js";
import { speak } from "../kit/voice.js";
import { cardFace } from "../table/cards.js";
import { RulesForm } from "./form.js";
import { listed } from "../kit/words.js";

/** By game: two cards, and what stands between them. @type {Record<string, [number, string, number]>} */
// biome-ignore format: a table reads best as one
const PICTURES = {
  classic: [13, ">", 8], addition: [4, "+", 3], product: [7, "×", 8], race: [6, "⚑", 9], difference: [9, "−", 4],
  "place-value": [7, "", 2], fraction: [1, "/", 2], integer: [5, "+", -3], practice: [3, "?", 5],
};

/** @param {import("../session/types.js").Options} options */
function gamePicture({ game, ranks }) {
  const [first, sign, second] = PICTURES[game ?? ""] ?? PICTURES.classic;
  const top = game === "classic" && ranks ? Math.max(...ranks) : null;
  const card = (/** @type {number} */ value, /** @type {string} */ suit) =>
    cardFace(`${value > 10 ? "K" : Math.abs(value)}${suit}`, value);
  return h(
    "span.sample",
    { "aria-hidden": "true" },
    card(top ?? first, "S"),
    sign,
    card(top ? Math.ceil(top / 2) - 1 : second, "H"),
  );
}

export class Lobby {
  #preset = 0;
  #opening = false;
  #rules = new RulesForm();

  /**
   * @param {Session} session
   * @param {import("./family.js").Family} family
   */
  constructor(session, family) {
    this.session = session;
    this.family = family;
  }

  /** @param {Record<string, unknown>} wishes */
  #join(wishes) {
    const chosen = this.family.chosen ?? [];
    this.session.send({
      type: "join",
      names: chosen.map(({ name }) => name),
      animals: chosen.map(({ animal }) => animal),
      timed: true,
      play_on: true,
      ...wishes,
    });
  }

  /** @param {Welcome} welcome */
  draw(welcome) {
    if (!this.family.chosen) return this.family.draw();
    if (this.#opening) return this.#form(welcome);
    const { presets } = welcome;
    const { options } = presets[this.#preset] ?? presets[0];
    const sharing = this.family.chosen.length;
    const choices = presets.map(({ title, length, options: rules }, at) =>
      h(
        "button.preset",
        { "aria-pressed": String(at === this.#preset), onclick: () => this.#choose(at, title) },
        gamePicture(rules),
        title,
        h("small", {}, length),
      ),
    );
    return h(
      "main.page",
      { "data-key": "lobby" },
      h("h2", {}, "Hello, ", h("bdi", {}, listed(this.family.chosen.map(({ name }) => name))), "!"),
      h(
        "div.pair",
        {},
        button("▶︎ Play now", () => this.#join({ options }), "go.big"),
        h(
          "button.big",
          { onclick: () => this.#join({ options, bots: Math.max(1, (welcome.seats ?? 2) - sharing) }) },
          animal("robot"),
          " Play the computer",
        ),
      ),
      h("h3", {}, "What to play"),
      h("div.presets", {}, choices),
      this.session.tables.length > 0 && [h("h3", {}, "Tables"), this.#tables()],
      h(
        "div.pair",
        {},
        button("Open a table…", () => (this.#opening = true), "quiet"),
        button("Someone else", () => (this.family.chosen = null), "quiet"),
      ),
    );
  }

  /** @type {(at: number, title: string) => void} */
  #choose(at, title) {
    this.#preset = at;
    speak(title, { interrupt: true });
  }

  #tables() {
    const rows = this.session.tables.map((table) =>
      h(
        "li",
        { "data-key": table.match },
        h("span", {}, listed(table.players), h("small", {}, table.title)),
        table.players.length < table.size && button("Join", () => this.#join({ table: table.name }), "go"),
        button("Watch", () => this.session.send({ type: "watch", table: table.name })),
      ),
    );
    return h("ul.list", {}, rows);
  }

  /** @param {Welcome} welcome */
  #form(welcome) {
    const { fields } = this.#rules.read(welcome);
    return h(
      "main.page",
      { "data-key": "form" },
      h("h2", {}, "Open a table"),
      h(
        "form",
        { onsubmit: submitted(() => this.#join(this.#rules.read(welcome).join)) },
        h("div.rules", {}, fields),
        h(
          "div.pair",
          {},
          button("Back", () => (this.#opening = false), "quiet"),
          h("button.go", { type: "submit" }, "Open the table"),
        ),
      ),
    );
  }

  reset() {
    this.#opening = false;
  }
}
