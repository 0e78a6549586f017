// A child's grid of facts, filling up.

/** @import {Progress} from "../session/types.js" */
import { h } from "../kit/dom.js";

const SQUARES = ["rect.unknown", "rect.known", "rect.quick"];
/** Why there are more squares lit than facts. @type {Record<string, string>} */
const TURNED_ROUND = {
  compare: "A pair lights two squares.",
  sum: "1 + 2 and 2 + 1 are one fact.",
  product: "1 × 2 and 2 × 1 are one fact.",
};

/** @param {Progress} progress */
export function progressGrid({ name, topic, grid, text, next }, named = false) {
  const side = 10 * (grid.length + 1);
  const rows = grid.map((row, a) =>
    h(
      "g",
      {},
      h("text", { x: 5, y: 10 * a + 17 }, a + 1),
      h("text", { x: 10 * a + 15, y: 7 }, a + 1),
      row.map((square, b) =>
        h(SQUARES[square], { x: 10 * b + 10.5, y: 10 * a + 10.5, width: 9, height: 9, rx: 2 }),
      ),
    ),
  );
  return h(
    "div.progress",
    {},
    h("svg", { viewBox: `0 0 ${side} ${side}`, role: "img", "aria-label": text }, rows),
    h(
      "p",
      {},
      h("b", {}, named && `${name}: `, text),
      h("br"),
      next.replace(/(\d) ([-+x÷]) /g, (_, left, sign) => `${left}\u00a0${sign.replace("x", "×")}\u00a0`),
      h("small", {}, "Blue is known. Gold is quick, too. ", TURNED_ROUND[topic]),
    ),
  );
}
