// A sum as a child sees it: real signs, each large and in a colour of its own.

import { h } from "../kit/dom.js";

/** @type {Record<string, [string, string]>} */
const SIGNS = { "+": ["+", "plus"], "-": ["−", "minus"], x: ["×", "times"], "÷": ["÷", "divide"] };

/** @param {string} written as the server writes it: "8 x 7" */
export const largeSum = (written) =>
  written
    .split(" ")
    .flatMap((part) => [SIGNS[part] ? h(`b.${SIGNS[part][1]}`, {}, SIGNS[part][0]) : part, " "]);
