// Asking for one line of text.

/** @import {Child, Props} from "../kit/dom.js" */
import { h } from "../kit/dom.js";
import { phrase } from "../kit/phrases.js";

/** @type {(question: string, accept: (text: string) => void, advice?: Child, field?: Props) => Element} */
export function entry(question, accept, advice = "", field = {}) {
  const onsubmit = submitted((form) => {
    const text = String(form.get("text")).trim();
    if (text) accept(text);
  });
  const input = h("input", {
    name: "text",
    maxlength: 40,
    autocomplete: "off",
    autofocus: true,
    required: true,
    ...field,
  });
  return h(
    "main.page",
    { "data-key": question },
    h(
      "form",
      { onsubmit },
      h("label.question", {}, question, input),
      h("button.go", { type: "submit" }, phrase("Go")),
    ),
    h("p", {}, advice),
  );
}

/** @param {(form: FormData) => void} accept */
export const submitted = (accept) => (/** @type {SubmitEvent} */ event) => {
  event.preventDefault();
  accept(new FormData(/** @type {HTMLFormElement} */ (event.target)));
};
