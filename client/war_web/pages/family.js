// The children who have played on this device. A tap on an animal plays on.

/** @import {Session} from "../session/session.js" */
import { ANIMALS, animal } from "../kit/animals.js";
import { button, h } from "../kit/dom.js";
import { device } from "../kit/memory.js";
import { entry } from "./entry.js";
import { progressGrid } from "./progress.js";

/** @typedef {{name: string, animal: string}} Child */

/** @returns {Child[]} */
function remembered() {
  try {
    return JSON.parse(device.get("family"));
  } catch {
    // The first release kept one name.
    return device.get("name") ? [{ name: device.get("name"), animal: ANIMALS[0] }] : [];
  }
}

export class Family {
  children = remembered();
  /** Who has gone on to the lobby. @type {Child | null} */
  chosen = null;
  /** @type {{page: "name" | "animal" | "progress", name: string} | null} */
  #open = null;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
  }

  /** @param {Child[]} children */
  #keep(children) {
    this.children = children;
    device.set("family", JSON.stringify(children));
    this.#open = null;
  }

  /** @type {(page: "name" | "animal" | "progress", name?: string) => void} */
  #show(page, name = "") {
    this.#open = { page, name };
    if (page === "progress") this.session.askForProgress(name);
  }

  draw() {
    const { page, name = "" } = this.#open ?? {};
    const back = this.children.length > 0 && button("Back", () => (this.#open = null), "quiet");
    if (page === "animal") return this.#animals(name, back);
    if (page === "progress") return this.#progress(name, back);
    if (page || !this.children.length)
      return entry("What is your name?", (text) => this.#show("animal", text), back);
    return h(
      "main.page.wide",
      { "data-key": "family" },
      h("h2", {}, "Who is playing?"),
      h(
        "div.family",
        {},
        this.children.map((child) => this.#tile(child)),
      ),
      h(
        "div.pair",
        {},
        button("+ New player", () => this.#show("name"), "quiet"),
      ),
    );
  }

  /** @param {Child} child */
  #tile(child) {
    const { name } = child;
    const playOn = () =>
      this.session.send({ type: "join", names: [name], animals: [child.animal], timed: true, play_on: true });
    const small = (/** @type {string} */ label, /** @type {() => void} */ onclick) =>
      h("button.quiet", { onclick, "aria-label": `${label} for ${name}` }, label);
    return h(
      "div.child",
      { "data-key": name },
      h(
        "button.go",
        { onclick: playOn, "aria-label": `Play on, ${name}` },
        animal(child.animal),
        h("bdi", {}, "▶︎ ", name),
      ),
      small("More games", () => (this.chosen = child)),
      small("Progress", () => this.#show("progress", name)),
    );
  }

  /** @type {(name: string, back: Element | false) => Element} */
  #animals(name, back) {
    const isThem = (/** @type {Child} */ child) => child.name.toLowerCase() === name.toLowerCase();
    const taken = this.children.filter((child) => !isThem(child)).map((child) => child.animal);
    const free = ANIMALS.filter((each) => taken.length >= ANIMALS.length || !taken.includes(each));
    const choose = (/** @type {string} */ chosen) => {
      const all = this.children.some(isThem) ? this.children : [...this.children, { name, animal: chosen }];
      this.#keep(all.map((child) => (isThem(child) ? { ...child, animal: chosen } : child)));
    };
    const choices = free.map((each) =>
      h("button", { "aria-label": each, onclick: () => choose(each) }, animal(each)),
    );
    return h(
      "main.page",
      { "data-key": "animals" },
      h("h2", {}, "Choose your animal"),
      h("div.zoo", {}, choices),
      back,
    );
  }

  /** @type {(name: string, back: Element | false) => Element} */
  #progress(name, back) {
    const remove = () => this.#keep(this.children.filter((child) => child.name !== name));
    return h(
      "main.page",
      { "data-key": "progress" },
      h("h2", {}, h("bdi", {}, name)),
      this.session.progress && progressGrid(this.session.progress),
      back,
      h(
        "div.pair",
        {},
        button("Another animal", () => this.#show("animal", name), "quiet"),
        button("Take off this device", remove, "quiet"),
      ),
    );
  }
}
