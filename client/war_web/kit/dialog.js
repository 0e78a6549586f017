// Asking before something that matters. The browser's own confirm() would stop the timers, and so the link.

import { button, h } from "./dom.js";
import { phrase } from "./phrases.js";

/** @type {{question: string, yes: string, action: () => unknown} | null} */
let open = null;

export const isAsking = () => open !== null;
export const dismissDialog = () => (open = null);

/** @type {(question: string, yes: string, action: () => unknown) => void} */
export function askFirst(question, yes, action) {
  open = { question, yes, action };
}

export function dialog() {
  const asking = open;
  if (!asking) return h("div", { "data-key": "no dialog" });
  const agree = () => {
    open = null;
    asking.action();
  };
  const box = { role: "alertdialog", "aria-modal": "true", "aria-label": asking.question };
  const choices = [button(phrase("Cancel"), dismissDialog), button(asking.yes, agree, "go")];
  return h(
    "div.dialog",
    { "data-key": asking.question },
    h("div", box, h("p", {}, asking.question), h("div.pair", {}, choices)),
  );
}

/** Call after drawing. The keyboard starts on Cancel, and cannot leave the dialog. */
export function holdFocusInDialog() {
  const box = document.querySelector(".dialog");
  if (box && !box.contains(document.activeElement)) box.querySelector("button")?.focus();
}
