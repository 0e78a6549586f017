// A child's path of skills. A star is a skill that is finished, and their animal stands where they are now.

/** @import {Progress, Step, Sticker} from "../session/types.js" */
import { animal } from "../kit/animals.js";
import { button, h } from "../kit/dom.js";
import { realSign } from "../kit/signs.js";
import { phrase } from "../kit/phrases.js";

const STEPS_IN_A_ROW = 5;
const STEP_SIZE = 24;
const STAR = "M0-12 4-6 11-4 7 2 7 10 0 7-7 10-7 2-11-4-4-6Z";

/** The path winds: each row runs back the way that the one above came. @param {number} number */
function placeOf(number) {
  const [row, along] = [Math.floor(number / STEPS_IN_A_ROW), number % STEPS_IN_A_ROW];
  return [row % 2 ? STEPS_IN_A_ROW - 1 - along : along, row].map((at) => STEP_SIZE * (at + 0.5));
}

/** @type {(badge: string, finished: boolean) => Element[]} */
function stickerFace(badge, finished) {
  const text = [...badge].map(realSign).join("");
  return [
    finished ? h("path.star", { d: STAR }) : h("circle.to-come", { r: 8.5 }),
    h("text", { y: 1.8, "font-size": badge.length > 2 ? 4.8 : 6 }, text),
  ];
}

/** @type {(step: Step, number: number, walker: Element | null | false) => Element} */
function stepOf({ badge, finished }, number, walker) {
  const here =
    walker &&
    h("g.here", {}, h("circle", { r: 11 }), h("g", { transform: "scale(0.19)" }, [...walker.children]));
  return h(
    "g",
    { transform: `translate(${placeOf(number).join(" ")})` },
    here || stickerFace(badge, finished),
  );
}

/** @type {(progress: Progress, face: string | null | undefined, named?: boolean) => Element} */
export function progressPath({ name, path = [], skill, today, text, next }, face, named = false) {
  const stickers = path.filter(({ finished }) => finished).length;
  const viewBox = `0 0 ${STEP_SIZE * STEPS_IN_A_ROW} ${STEP_SIZE * Math.ceil(path.length / STEPS_IN_A_ROW)}`;
  const label = phrase("Stickers: {stickers} of {steps}", { stickers, steps: path.length });
  return h(
    "div.progress",
    {},
    h(
      "svg.path",
      { viewBox, role: "img", "aria-label": label },
      h("polyline", { points: path.map((_, at) => placeOf(at)).join(" ") }),
      path.map((step, at) =>
        stepOf(step, at, step.name === skill && !step.finished && animal(face ?? "fox")),
      ),
    ),
    h(
      "p",
      {},
      today && h("b.today", {}, today, h("br")),
      h("b", {}, named && `${name}: `, text),
      h("br"),
      next,
    ),
  );
}

/** @type {(sticker: Sticker, close: () => void) => Element} */
export function stickerPage({ badge, text }, close) {
  return h(
    "main.page",
    { "data-key": "sticker" },
    h("svg.path.sticker", { viewBox: "-13 -13 26 26", "aria-hidden": "true" }, stickerFace(badge, true)),
    h("h2", {}, text),
    button(phrase("▶︎ Go on"), close, "go.big"),
  );
}
