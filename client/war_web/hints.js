// Help that teaches: pips that light up one at a time, and quantities lined up in rows.

/** @import {Hint, Row} from "./types.js" */
import { h } from "./dom.js";
import { speak } from "./voice.js";

const PIP_MS = 850;
const MAX_COUNTERS = 30;

/** The numbers on counted pips, put there by a hint or by a finger. */
export class Counter {
  /** @type {Map<string, string>} */
  #numbers = new Map();
  #timer = 0;
  #byHand = false;

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
  }

  /** @type {(seat: number, card: number, pip: number) => string | undefined} */
  numberAt(seat, card, pip) {
    return this.#numbers.get(`${seat} ${card} ${pip}`);
  }

  clear() {
    clearTimeout(this.#timer);
    this.#numbers.clear();
    this.#byHand = false;
  }

  /** @param {Hint} hint */
  follow(hint) {
    this.clear();
    const beats = (hint.counts ?? []).flatMap(({ seat, card, labels, start }) =>
      labels.map((label, at) => [`${seat} ${card} ${start + at}`, label]),
    );
    const next = () => {
      const beat = beats.shift();
      if (!beat) return;
      this.#light(beat[0], beat[1]);
      this.#timer = setTimeout(next, PIP_MS);
    };
    this.#timer = setTimeout(next, PIP_MS);
  }

  /** @type {(seat: number, card: number, pip: number) => void} */
  touch(seat, card, pip) {
    if (!this.#byHand) this.clear();
    this.#byHand = true;
    if (this.numberAt(seat, card, pip)) return;
    const soFar = [...this.#numbers.keys()].filter((place) => place.startsWith(`${seat} `)).length;
    this.#light(`${seat} ${card} ${pip}`, String(soFar + 1));
  }

  /** @type {(place: string, label: string) => void} */
  #light(place, label) {
    this.#numbers.set(place, label);
    speak(label, true);
    this.changed();
  }
}

/** @param {Row} row */
const lengthOf = (row) => row.solid + row.marked + row.hollow;

/** @param {Hint} hint */
export function picture({ rows = [], bars }) {
  const longest = Math.max(1, ...rows.map(lengthOf));
  const asBars = bars || longest > MAX_COUNTERS;
  const lines = rows.flatMap((row) => {
    // In a picture of fractions every whole is equally long, however many parts it is cut into.
    const step = asBars ? 200 / (bars ? lengthOf(row) : longest) : 10;
    const cells = Array.from({ length: lengthOf(row) }, (_, at) => {
      const kind = at < row.solid ? "solid" : at < row.solid + row.marked ? "marked" : "hollow";
      return asBars
        ? h(`rect.${kind}`, { x: at * step + 0.5, y: 0.5, width: step - (bars ? 1 : 0), height: 9 })
        : h(`circle.${kind}`, { cx: at * step + 5, cy: 5, r: 4 });
    });
    const drawing = {
      viewBox: `0 0 ${asBars ? 201 : longest * 10} 10`,
      role: "img",
      "aria-label": `${row.solid}`,
    };
    return [h("b", {}, row.label), h("svg", drawing, cells), h("b", {}, row.note)];
  });
  return h("div.picture", { style: `--rows: ${rows.length}; --cells: ${asBars ? 20 : longest}` }, lines);
}
