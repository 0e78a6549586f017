// The family: each child, what play on gives them, and their record.
/** @import {Desk} from "./desk.js" */
/** @import {PupilView, Room} from "../session/types.js" */

import { animal } from "../kit/animals.js";
import { button, h } from "../kit/dom.js";
import { fittedName } from "../kit/name.js";
import { row, section } from "./fields.js";
import { corrections, nameAndRecord, sittings } from "./record.js";
import { Tasks, heldTo } from "./tasks.js";
import { phrase } from "../kit/phrases.js";

export class FamilyTab {
  /** @type {number | null} */
  #chosen = null;

  /** @param {Desk} desk */
  constructor(desk) {
    this.desk = desk;
    this.tasks = new Tasks(desk);
  }

  get isAtTheStart() {
    return this.#chosen === null;
  }

  begin() {
    this.#chosen = null;
  }

  /** @param {Room} room */
  draw({ pupils }) {
    const chosen = pupils.find(({ id }) => id === this.#chosen);
    if (chosen) return this.#child(chosen);
    this.#chosen = null;
    const advice = pupils.length
      ? phrase("Choose a child to set a topic, rename them, move answers, join two records or erase one.")
      : phrase("Nobody has played yet.");
    const cards = pupils.map((child) => this.#card(child));
    return [
      section(
        phrase("Your family"),
        h("p", {}, advice),
        h("ul.pupils", {}, cards),
        h("a", { href: "." }, phrase("Back to the game")),
      ),
      corrections(this.desk),
    ];
  }

  /** @param {PupilView} child */
  #card(child) {
    const doing =
      child.status === "playing" ? phrase("playing now") : heldTo(this.desk, child) || child.title;
    return h(
      `li.${child.status === "playing" ? "playing" : ""}`,
      { "data-key": child.id },
      h(
        "button",
        { onclick: () => (this.#chosen = child.id) },
        animal(child.animal),
        h("span", {}, fittedName(child.name), h("small", {}, doing)),
      ),
    );
  }

  /** @param {PupilView} child */
  #child(child) {
    const { desk, tasks } = this;
    const heading = h("h2", {}, animal(child.animal), " ", h("bdi", {}, child.name));
    return [
      h(
        "section",
        { "data-key": child.id },
        row(
          button(phrase("← The family"), () => this.begin()),
          heading,
        ),
      ),
      section(
        phrase("What a tap on their animal plays"),
        row(tasks.topic(phrase("Topic"), { pupil: child.id }, [child]), tasks.game(child)),
      ),
      sittings(desk, child),
      corrections(desk),
      section(phrase("Name and record"), nameAndRecord(desk, child)),
    ];
  }
}
