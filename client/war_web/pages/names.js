// In a class: picking a name.

/** @import {Session} from "../session/session.js" */
/** @import {Roll} from "../session/types.js" */
import { animal } from "../kit/animals.js";
import { h } from "../kit/dom.js";
import { fittedName } from "../kit/name.js";
import { entry } from "./entry.js";
import { marked, phrase } from "../kit/phrases.js";

const QUIET_MS = 3000;

export class NamePicker {
  /** The order on the screen. Free names come first, but none moves while classmates are picking. @type {string[]} */
  #order = [];
  #free = "";
  #timer = 0;

  /**
   * @param {Session} session
   * @param {() => void} changed
   */
  constructor(session, changed) {
    this.session = session;
    this.changed = changed;
  }

  /** @type {(roll: Roll, waysOut: Element) => Element} */
  draw({ names, pupils = [], state, asked, request, class_name }, waysOut) {
    const pick = (/** @type {string} */ name) => this.session.send({ type: "join", names: [name] });
    const ended = state === "ended" && phrase("The lesson has ended.");
    const advice = asked
      ? marked("Waiting for your teacher to move {name} to this device. Your number is {number}", {
          name: asked,
          number: h("b.number", {}, request),
        })
      : ended;
    if (!names) return entry(phrase("What is your name?"), pick, h("span", {}, advice, waysOut));
    const sorted = [...names, ...pupils.filter((pupil) => !pupil.free).map((pupil) => pupil.name)];
    if (sorted.length !== this.#order.length || !sorted.every((name) => this.#order.includes(name)))
      this.#order = sorted;
    else if (names.join() !== this.#free) {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => {
        this.#order = sorted;
        this.changed();
      }, QUIET_MS);
    }
    this.#free = names.join();
    const buttons = this.#order.map((name) =>
      h(
        names.includes(name) ? "button" : "button.quiet",
        { "data-key": name, onclick: () => pick(name) },
        animal(pupils.find((pupil) => pupil.name === name)?.animal),
        fittedName(name),
      ),
    );
    return h(
      "main.page.wide",
      { "data-key": "names" },
      advice && h("p.praise", {}, advice),
      h("h2", {}, h("small", {}, h("bdi", {}, class_name)), buttons.length > 0 && phrase("Who are you?")),
      h("div.names", {}, buttons),
      waysOut,
    );
  }
}
