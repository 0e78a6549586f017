// Before a match: the lobby, and a table of one's own.

/** @import {Session} from "../session/session.js" */
/** @import {Welcome} from "../session/types.js" */
import { button, h } from "../kit/dom.js";
import { tab } from "../kit/memory.js";
import { entry, submitted } from "./entry.js";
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
  /** @type {"table" | "cup" | "watch" | null} */
  #opening = null;
  #described = "";
  #explaining = false;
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
      known: true,
      timed: true,
      play_on: true,
      ...wishes,
    });
  }

  /** @param {Welcome} welcome */
  draw(welcome) {
    if (!this.family.chosen) return this.family.draw();
    if (this.#opening === "watch") {
      return entry(
        "Which table?",
        (name) => this.#await(name),
        button("Back", () => this.reset(), "quiet"),
      );
    }
    if (this.#opening) return this.#form(welcome, this.#opening === "cup");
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
      this.#cups(),
      h("h3", {}, "What to play"),
      h("div.presets", {}, choices),
      this.session.tables.length > 0 && [h("h3", {}, "Tables"), this.#tables()],
      h(
        "div.pair",
        {},
        button("Open a table…", () => (this.#opening = "table"), "quiet"),
        button("Open a cup…", () => (this.#opening = "cup"), "quiet"),
      ),
      h(
        "div.pair",
        {},
        button("Wait for a table…", () => (this.#opening = "watch"), "quiet"),
        button("Someone else", () => this.family.reset(), "quiet"),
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

  /** @param {string} table */
  #await(table) {
    tab.set("awaited", table);
    this.reset();
  }

  /** @type {(cup: string, wishes?: object) => void} */
  #enter(cup, wishes) {
    const { name = "" } = this.family.chosen?.[0] ?? {};
    this.session.send({ type: "join_cup", name, known: true, cup, ...wishes });
  }

  #freeCupName() {
    const taken = this.session.cups.map(({ name }) => name.toLowerCase());
    const names = ["tonight", ...taken.map((_, at) => `tonight ${at + 2}`)];
    return names.find((name) => !taken.includes(name)) ?? names[0];
  }

  #cups() {
    const open = this.session.cups.filter(({ players, size }) => players.length < size);
    const rows = open.map(({ name, title, players, size }) =>
      h(
        "li",
        { "data-key": name },
        h("span", {}, `Cup ${name}`, h("small", {}, `${title}, ${players.length} of ${size}`)),
        button("Enter", () => this.#enter(name), "go"),
      ),
    );
    return rows.length > 0 && h("ul.list", {}, rows);
  }

  /** @type {(welcome: Welcome, isCup: boolean) => Element} */
  #form(welcome, isCup) {
    const { session } = this;
    const { fields, join, seats } = this.#rules.read(welcome, isCup);
    if (this.#described !== JSON.stringify(join)) {
      this.#described = JSON.stringify(join);
      session.send({ type: "describe", options: join.options, players: seats });
    }
    const open = (/** @type {FormData} */ form) => {
      const { join: chosen } = this.#rules.read(welcome, isCup);
      const name = String(form.get("name")).trim();
      if (isCup) this.#enter(name || this.#freeCupName(), chosen);
      else this.#join({ ...chosen, table: name || undefined });
    };
    const explain = {
      type: "button",
      "aria-label": "Explain the rules",
      onclick: () => (this.#explaining = !this.#explaining),
    };
    const stages = Math.ceil(Math.log2(join.players));
    const length = isCup ? `It lasts as long as ${stages} matches.` : session.description?.length;
    const what = isCup ? "cup" : "table";
    return h(
      "main.page",
      { "data-key": "form" },
      h("h2", {}, `Open a ${what}`),
      h(
        "form",
        { onsubmit: submitted(open) },
        h(
          "div.rules",
          {},
          fields,
          h("label", { "data-key": "name" }, "Its name", h("input", { name: "name", maxlength: 40 })),
        ),
        h("p", {}, session.description?.problem || length, " ", h("button.quiet", explain, "?")),
        h(
          "div",
          {},
          this.#explaining && session.description?.explanation.map((line) => h("p.rule", {}, line)),
        ),
        h(
          "div.pair",
          {},
          button("Back", () => this.reset(), "quiet"),
          h("button.go", { type: "submit" }, `Open the ${what}`),
        ),
      ),
    );
  }

  reset() {
    this.#opening = null;
  }
}
