// A finished match on the real table, with pause and step.

/** @import {Recording} from "../session/types.js" */
import { button, h } from "../kit/dom.js";
import { winnerSentence } from "../kit/words.js";
import { Pacer } from "../session/pacer.js";
import { Session } from "../session/session.js";
import { Table } from "./table.js";
import { phrase } from "../kit/phrases.js";

const STEP_MS = 1000;

export class Playback {
  #at = 0;
  #timer = 0;

  /**
   * @param {Recording} recording
   * @param {() => void} changed
   * @param {() => void} done
   */
  constructor(recording, changed, done) {
    this.recording = recording;
    this.changed = changed;
    this.done = done;
    this.#play();
  }

  #play() {
    this.#timer = setInterval(() => {
      this.#move(1);
      this.changed();
    }, STEP_MS);
  }

  #pause() {
    clearInterval(this.#timer);
    this.#timer = 0;
  }

  close() {
    this.#pause();
    this.done();
  }

  /** @param {number} by */
  #move(by) {
    this.#at = Math.max(0, Math.min(this.#at + by, this.recording.story.length));
  }

  draw() {
    // From the deal each time, so that going back needs no undoing.
    const view = JSON.parse(JSON.stringify(this.recording.view));
    const past = new Session(() => {});
    past.apply({ type: "snapshot", view, yours: [], arrived: true });
    for (const event of this.recording.story.slice(0, this.#at)) past.apply(event);
    const table = new Table(past, new Pacer(() => {}, this.changed), this.changed).draw(view);
    const step = (/** @type {number} */ by) => () => {
      this.#pause();
      this.#move(by);
    };
    table.lastElementChild?.append(
      h(
        "p.ask",
        {},
        view.result
          ? winnerSentence(view, view.result)
          : phrase("Round {round}", { round: view.reveal?.round ?? 1 }),
      ),
      h(
        "div.tools",
        {},
        button(phrase("Back"), step(-1)),
        this.#timer
          ? button(phrase("Pause"), () => this.#pause())
          : button(phrase("▶︎ Go on"), () => this.#play()),
        button(phrase("Step"), step(1)),
        button(phrase("Close"), () => this.close(), "quiet"),
      ),
    );
    return table;
  }
}
