// Help that teaches: pips that light up one at a time, and quantities lined up in rows.

/** @import {Hint, Row, SeatView} from "../session/types.js" */
import { animal, animalOf } from "../kit/animals.js";
import { h } from "../kit/dom.js";
import { isSpeaking, speak } from "../kit/voice.js";

const PIP_MS = 850;
const MAX_PIPS_OF_TALK = 5;
// A picture is counted like one more hand, with a row for a card.
const PICTURE = -1;
const MAX_COUNTERS = 30;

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

/** @param {Row} row */
const lengthOf = (row) => row.solid + row.marked + row.hollow;

/** @type {(hint: Pick<Hint, "rows" | "bars" | "beats">, counter: Counter, seats: SeatView[]) => Element} */
export function picture(hint, counter, seats) {
  const [rows, bars] = [hint.rows ?? [], hint.bars];
  const longest = Math.max(1, ...rows.map(lengthOf));
  const asBars = bars || longest > MAX_COUNTERS;
  // A child who cannot read knows whose row it is by the animal, if each row has one of its own.
  const faces = rows.map(({ label }) => seats.filter(({ name }) => name === label).map(animalOf)[0]);
  const byFace = faces.every((face, at) => face && faces.indexOf(face) === at);
  const labels = rows.map(({ label }, at) =>
    byFace ? [animal(faces[at]), h("span.unseen", {}, label)] : label,
  );
  const lines = rows.flatMap((row, number) => {
    const counted = hint.beats?.filter(
      (each) => each.row === number && counter.numberAt(PICTURE, number, each.lit),
    );
    const beat = counted?.pop();
    // In a picture of fractions every whole is equally long, however many parts it is cut into.
    const step = asBars ? 200 / (bars ? lengthOf(row) : longest) : 10;
    const cells = Array.from({ length: lengthOf(row) }, (_, at) => {
      const kind = at < row.solid ? "solid" : at < row.solid + row.marked ? "marked" : "hollow";
      return asBars
        ? h(`rect.${kind}`, { x: at * step + 0.5, y: 0.5, width: step + (bars ? -1 : 0.3), height: 9 })
        : h(`circle.${kind}.${at < (beat?.lit ?? 0) ? "counted" : ""}`, { cx: at * step + 5, cy: 5, r: 4 });
    });
    const drawing = {
      viewBox: `0 0 ${asBars ? 201 : longest * 10} 10`,
      preserveAspectRatio: asBars && "none",
      role: "img",
      "aria-label": `${row.solid + row.marked || row.hollow}`,
    };
    return [
      h("b", {}, labels[number]),
      h("svg", drawing, cells),
      h(hint.beats ? "b.beat" : "b", {}, beat?.label ?? row.note),
    ];
  });
  const style = `--rows: ${rows.length}; --cells: ${asBars ? 20 : longest}`;
  return h(`div.picture.${asBars ? "bars" : ""}.${rows.length === 1 ? "lone" : ""}`, { style }, lines);
}
