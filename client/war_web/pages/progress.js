// A child's grid of facts, filling up.

/** @import {Progress} from "../session/types.js" */
import { h } from "../kit/dom.js";
import { joined, phrase } from "../kit/phrases.js";

const SQUARES = ["rect.unknown", "rect.known", "rect.quick"];

/** @param {Progress} progress */
export function progressGrid({ name, grid, text, next, about }, named = false) {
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
      h("small", {}, joined([phrase("Blue is known. Gold is quick, too."), about])),
    ),
  );
}
