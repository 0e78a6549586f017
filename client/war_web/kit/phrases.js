// The page's words, from the same catalogue as the server's and the terminal's.
// Each is a whole sentence or label with named arguments, in a call that `make words` can find.

// For any other language than English, the server has put each translation in its message's place.

import { facts } from "./language.js";

/** @template T @param {string} message @param {Record<string, T>} values @returns {(string | T)[]} */
const fill = (message, values) =>
  message.split(/\{(\w+)\}/).map((part, at) => (at % 2 ? values[part] : part));

/** @type {(message: string, values?: Record<string, unknown>) => string} */
export const phrase = (message, values = {}) => fill(message, values).join("");

/** A phrase with elements in it, such as a number in bold. */
/** @type {(message: string, values: Record<string, import("./dom.js").Child>) => import("./dom.js").Child[]} */
export const marked = (message, values) => fill(message, values);

/**
 * Once it is translated, `one` is a list of all the language's forms.
 * @type {(one: string | string[], several: string, count: number, values?: Record<string, unknown>) => string}
 */
export function plural(one, several, count, values = {}) {
  const whole = Number.isInteger(count) ? count : 2;
  const form = Number(facts.pluralForms[whole < 200 ? whole : 100 + (whole % 100)]);
  const message = Array.isArray(one) ? one[form] : count === 1 ? one : several;
  return fill(message, { ...values, count }).join("");
}

/** Sentences or labels one after another, without those that are empty. @param {unknown[]} parts */
export const joined = (parts, separator = " ") => parts.filter(Boolean).join(separator);

/** "Ada, Ben and Cy". @param {string[]} words */
export function listed(words) {
  if (words.length < 2) return joined(words);
  return phrase("{others} and {last}", {
    others: joined(words.slice(0, -1), ", "),
    last: words[words.length - 1],
  });
}
