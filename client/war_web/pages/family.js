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
  /** Who has gone on to the lobby. @type {Child[] | null} */
  chosen = null;
  /** @type {{page: "name" | "animal" | "progress" | "together", name: string} | null} */
  #open = null;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    // Another tab may add a child.
    addEventListener("storage", () => (this.children = remembered()));
  }

  /** @param {Child[]} children */
  #keep(children) {
    this.children = children;
    device.set("family", JSON.stringify(children));
    this.#open = null;
  }

  /** @type {(page: "name" | "animal" | "progress" | "together", name?: string) => void} */
  #show(page, name = "") {
    this.#open = { page, name };
    if (page === "progress") this.session.askForProgress(name);
  }

  draw() {
    const { page, name = "" } = this.#open ?? {};
    const back = this.children.length > 0 && button("Back", () => (this.#open = null), "quiet");
    if (page === "animal") return this.#animals(name, back);
    if (page === "progress") return this.#progress(name, back);
    if (page === "together") return this.#together(back);
    if (page || !this.children.length) return this.#newcomer(back);
    const two =
      this.children.length > 1 &&
      h(
        "button.quiet",
        { onclick: () => this.#show("together") },
        this.children.slice(0, 2).map((child) => animal(child.animal)),
        " Two together",
      );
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
        two,
        button("+ New player", () => this.#show("name"), "quiet"),
      ),
    );
  }

  /** @param {Child[]} children */
  #playOn(children) {
    const [names, animals] = [children.map(({ name }) => name), children.map((child) => child.animal)];
    this.session.send({ type: "join", names, animals, timed: true, play_on: true });
    this.#open = null;
  }

  /** A child who cannot write taps an animal, and goes by its name. @param {Element | false} back */
  #newcomer(back) {
    const page = entry(
      "What is your name?",
      (text) => this.#show("animal", text),
      "Or just tap your animal:",
    );
    const be = (/** @type {string} */ kind) => {
      const child = { name: kind[0].toUpperCase() + kind.slice(1), animal: kind };
      this.#keep([...this.children.filter(({ name }) => name !== child.name), child]);
      this.#playOn([child]);
    };
    const free = ANIMALS.filter((each) => !this.children.some((child) => child.animal === each));
    page.append(
      h(
        "div.zoo",
        {},
        free.map((each) =>
          h("button", { "aria-label": `Be the ${each}`, onclick: () => be(each) }, animal(each)),
        ),
      ),
      back || "",
    );
    return page;
  }

  /** Two share this screen: tap one, then the other. @param {Element | false} back */
  #together(back) {
    const first = this.children.find(({ name }) => name === this.#open?.name);
    const pick = (/** @type {Child} */ child) =>
      first && first !== child ? this.#playOn([first, child]) : this.#show("together", child.name);
    const tiles = this.children.map((child) =>
      h(
        "div.child",
        { "data-key": child.name },
        h(
          "button.go",
          { "aria-pressed": String(child === first), onclick: () => pick(child) },
          animal(child.animal),
          h("bdi", {}, child.name),
        ),
      ),
    );
    const lobby = button(
      "Choose the game first",
      () => ([this.chosen, this.#open] = [this.children.slice(0, 2), null]),
      "quiet",
    );
    return h(
      "main.page.wide",
      { "data-key": "together" },
      h("h2", {}, "Tap the two who are playing"),
      h("div.family", {}, tiles),
      h("div.pair", {}, back, this.children.length === 2 && lobby),
    );
  }

  /** @param {Child} child */
  #tile(child) {
    const { name } = child;
    const playOn = () => this.#playOn([child]);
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
      small("More games", () => (this.chosen = [child])),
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
    const progress = this.session.progress.get(name);
    const remove = () => this.#keep(this.children.filter((child) => child.name !== name));
    return h(
      "main.page",
      { "data-key": "progress" },
      h("h2", {}, h("bdi", {}, name)),
      progress && progressGrid(progress),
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
