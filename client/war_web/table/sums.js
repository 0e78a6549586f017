// A sum as a child sees it: each sign large, and in a colour of its own.

import { h } from "../kit/dom.js";
import { realSign, spoken } from "../kit/signs.js";

/** @type {Record<string, string>} */
const COLOURS = { "+": "plus", "-": "minus", x: "times", "÷": "divide" };

/** @param {string} written as the server writes it: "8 x 7" */
export function largeSum(written) {
  const parts = written
    .split(" ")
    .flatMap((part) => [COLOURS[part] ? h(`b.${COLOURS[part]}`, {}, realSign(part)) : part, " "]);
  return h("span", { role: "img", "aria-label": spoken(written), dir: "ltr" }, parts);
}
