// The languages, each by its own name, and the other ways to play.

/** @import {Child} from "../kit/dom.js" */
import { toggleAid, uses } from "../kit/access.js";
import { button, h } from "../kit/dom.js";
import { LANGUAGE, facts } from "../kit/language.js";
import { phrase } from "../kit/phrases.js";

const GLOBE = "M2 12A10 10 0 0 1 22 12 10 10 0 0 1 2 12H22M12 2Q3 12 12 22 21 12 12 2";

export const globe = () => h("svg.icon", { viewBox: "0 0 24 24" }, h("path", { d: GLOBE }));

/** @param {() => void} onclick */
export const settingsButton = (onclick) =>
  h(
    "button.quiet.globe",
    { onclick, "aria-label": phrase("Language and access"), "data-key": "globe" },
    globe(),
  );

/** @param {(language: string) => void} choose */
export function languageList(choose) {
  const buttons = Object.entries(facts.languages).map(([lang, [name]]) =>
    h("button", { lang, "aria-pressed": String(lang === LANGUAGE), onclick: () => choose(lang) }, name),
  );
  return h("div.names.classes", {}, buttons);
}

/** @type {(choose: (language: string) => void, close: () => void, aidsChanged?: () => void) => Element} */
export function settingsPage(choose, close, aidsChanged) {
  /** @type {(aid: import("../kit/access.js").Aid, label: string) => Child} */
  const aidButton = (aid, label) => {
    const onclick = () => {
      toggleAid(aid);
      aidsChanged?.();
    };
    return aidsChanged && h("button.quiet", { "aria-pressed": String(uses(aid)), onclick }, label);
  };
  return h(
    "main.page",
    { "data-key": "settings" },
    h("h2", {}, phrase("Language")),
    languageList(choose),
    aidButton("switches", phrase("Two switches: Space moves, Enter chooses")),
    aidButton("screen reader", phrase("Screen reader: my answers are not timed")),
    button(phrase("Back"), close, "go"),
  );
}
