// Before a match: a name, the lobby, and a table of one's own.

/** @import {Session} from "../session/session.js" */
/** @import {Welcome} from "../session/types.js" */
import { button, h } from "../kit/dom.js";
import { RulesForm } from "./form.js";
import { device } from "../kit/memory.js";
import { listed } from "../kit/words.js";

/** @type {(question: string, accept: (text: string) => void, advice?: string) => Element} */
export function entry(question, accept, advice = "") {
  const onsubmit = submitted((form) => {
    const text = String(form.get("text")).trim();
    if (text) accept(text);
  });
  const input = h("input", {
    name: "text",
    maxlength: 40,
    autocomplete: "off",
    autofocus: true,
    required: true,
  });
  return h(
    "main.page",
    { "data-key": question },
    h(
      "form",
      { onsubmit },
      h("label.question", {}, question, input),
      h("button.go", { type: "submit" }, "Go"),
    ),
    h("p", {}, advice),
  );
}

/** @param {(form: FormData) => void} accept */
const submitted = (accept) => (/** @type {SubmitEvent} */ event) => {
  event.preventDefault();
  accept(new FormData(/** @type {HTMLFormElement} */ (event.target)));
};

/** A taken name keeps its place, so that the list never shifts under a finger. @type {Set<string>} */
const namesSeen = new Set();

/** @type {(session: Session, names: string[] | null) => Element} */
export function namePicker(session, names) {
  const pick = (/** @type {string} */ name) => session.send({ type: "join", names: [name] });
  if (!names) return entry("What is your name?", pick);
  for (const name of names) namesSeen.add(name);
  const buttons = [...namesSeen].map((name) =>
    h("button", { disabled: !names.includes(name), onclick: () => pick(name) }, name),
  );
  return h(
    "main.page.wide",
    { "data-key": "names" },
    h("h2", {}, names.length ? "Who are you?" : "Every name is taken. Ask your teacher."),
    h("div.names", {}, buttons),
  );
}

export class Lobby {
  #preset = 0;
  #opening = false;
  #rules = new RulesForm();

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
  }

  /** @param {Record<string, unknown>} wishes */
  #join(wishes) {
    this.session.send({ type: "join", names: [device.get("name")], timed: true, ...wishes });
  }

  /** @param {Welcome} welcome */
  draw(welcome) {
    if (!device.get("name")) return entry("What is your name?", (name) => device.set("name", name));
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
      h("h2", {}, "Hello, ", h("bdi", {}, device.get("name")), "!"),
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
        button("Change name", () => device.set("name", ""), "quiet"),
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
