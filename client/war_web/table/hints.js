// Help that teaches: pips and counters that light up one at a time.

/** @import {Hint} from "../session/types.js" */
import { isSpeaking, speak } from "../kit/voice.js";

const PIP_MS = 850;
const MAX_PIPS_OF_TALK = 5;
// A picture is counted like one more hand, with a row for a card.
const PICTURE = -1;
/** The numbers on counted pips, put there by a hint or by a finger. */
export class Counter {
  /** @type {Map<string, string>} */
  #numbers = new Map();
  /** The hint's way to count, pip by pip. With none, pips simply add up. */
  #beats = /** @type {{seat: number, place: string, label: string}[] | null} */ (null);
  /** By seat, how many pips a finger has counted. @type {Map<number, number>} */
  #touched = new Map();
  #timer = 0;

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
  }

  /** @type {(seat: number, card: number, pip: number) => string | undefined} */
  numberAt(seat, card, pip) {
    return this.#numbers.get(`${seat} ${card} ${pip}`);
  }

  /** Those of a picture's beats that have been counted. @param {Hint["beats"]} beats */
  counted(beats) {
    return (beats ?? []).filter(({ row, lit }) => this.numberAt(PICTURE, row, lit));
  }

  clear() {
    clearTimeout(this.#timer);
    this.#numbers.clear();
    this.#touched.clear();
    this.#beats = null;
  }

  /** @param {Hint} hint */
  follow({ counts, beats: inPicture }) {
    this.clear();
    const beats = (counts ?? []).flatMap(({ seat, card, labels, start }) =>
      labels.map((label, at) => ({ seat, place: `${seat} ${card} ${start + at}`, label })),
    );
    for (const { row, lit, label } of inPicture ?? [])
      beats.push({ seat: PICTURE, place: `${PICTURE} ${row} ${lit}`, label });
    if (counts) this.#beats = beats;
    const next = (/** @type {number} */ at, waited = 0) => {
      if (at === beats.length) return;
      // "Not quite" and the hint are heard out before the count begins.
      const listening = at === 0 && isSpeaking() && waited < MAX_PIPS_OF_TALK;
      if (!listening) this.#light(beats[at].place, beats[at].label);
      this.#timer = setTimeout(next, PIP_MS, listening ? 0 : at + 1, waited + 1);
    };
    this.#timer = setTimeout(next, PIP_MS, 0);
  }

  /** @type {(seat: number, card: number, pip: number, addsUp: boolean) => void} */
  touch(seat, card, pip, addsUp) {
    if (!addsUp && !this.#beats) return;
    clearTimeout(this.#timer);
    if (!this.#touched.size) this.#numbers.clear();
    const soFar = this.#touched.get(seat) ?? 0;
    // Where pips do not simply add up, the order matters, so a touch takes the hint's next step.
    const beat = addsUp
      ? !this.numberAt(seat, card, pip) && { place: `${seat} ${card} ${pip}`, label: String(soFar + 1) }
      : this.#beats?.filter((each) => each.seat === seat)[soFar];
    if (!beat) return;
    this.#touched.set(seat, soFar + 1);
    this.#light(beat.place, beat.label);
  }

  /** @type {(place: string, label: string) => void} */
  #light(place, label) {
    this.#numbers.set(place, label);
    speak(label, { interrupt: true });
    this.changed();
  }
}
