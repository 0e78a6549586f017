// A name where room is short. It wraps between words; a long word gets smaller type, and only then is cut.

import { h } from "./dom.js";

/** For style sheets to size the type by. @param {string} text */
export const longestWord = (text) =>
  `--letters: ${Math.max(...text.split(/[ -]/).map((word) => word.length), 1)}`;

/** @param {string} name */
export const fittedName = (name) => h("bdi.name", { style: longestWord(name) }, name);
