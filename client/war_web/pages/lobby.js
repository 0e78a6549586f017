// Before a match: the lobby, and a table of one's own.

/** @import {Session} from "../session/session.js" */
/** @import {Welcome} from "../session/types.js" */
import { button, h } from "../kit/dom.js";
import { submitted } from "./entry.js";
import { RulesForm } from "./form.js";
import { listed } from "../kit/words.js";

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
    const { name = "", animal = "" } = this.family.chosen ?? {};
    this.session.send({
      type: "join",
      names: [name],
      animals: [animal],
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
    const choices = presets.map(({ title, length }, at) =>
      h(
        "button.preset",
        { "aria-pressed": String(at === this.#preset), onclick: () => (this.#preset = at) },
        title,
        h("small", {}, length),
      ),
    );
    return h(
      "main.page",
      { "data-key": "lobby" },
      h("h2", {}, "Hello, ", h("bdi", {}, this.family.chosen.name), "!"),
      h(
        "div.pair",
        {},
        button("▶︎ Play now", () => this.#join({ options }), "go.big"),
        button("Play the computer", () => this.#join({ options, bots: (welcome.seats ?? 2) - 1 }), "big"),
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
