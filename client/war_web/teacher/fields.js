// The small parts that the teacher's pages are made of.

/** @import {Child} from "../kit/dom.js" */
import { askFirst } from "../kit/dialog.js";
import { joined, phrase } from "../kit/phrases.js";
import { h } from "../kit/dom.js";
import { submitted } from "../pages/entry.js";

/** @type {(title: string, ...parts: (Child | Child[])[]) => Element} */
export const section = (title, ...parts) => h("section", { "data-key": title }, h("h2", {}, title), ...parts);

/** @type {(...parts: (Child | Child[])[]) => Element} */
export const row = (...parts) => h("div.row", {}, ...parts);

let isByKeyboard = false;

/**
 * A list that acts as soon as something is chosen. It shows `current`, which is not itself a choice.
 * @type {(label: string, current: string, choices: [string, () => unknown][]) => Element}
 */
export function actions(label, current, choices) {
  const onchange = (/** @type {any} */ { target }) => {
    const chosen = choices[target.selectedIndex - 1];
    target.selectedIndex = 0;
    // Escape, too, takes whatever the arrows have reached in an open list.
    if (chosen && isByKeyboard) askFirst(joined([label, chosen[0]], ": "), phrase("Yes"), chosen[1]);
    else chosen?.[1]();
  };
  const options = [h("option", { hidden: true }, current), ...choices.map(([text]) => h("option", {}, text))];
  return h(
    "label",
    { "data-key": label },
    label,
    h(
      "select",
      {
        onchange,
        onkeydown: openInsteadOfChoosing,
        onpointerdown: () => (isByKeyboard = false),
        disabled: !choices.length,
      },
      options,
    ),
  );
}

/** On a closed list, an arrow or a letter would make a choice at once. @param {any} event */
function openInsteadOfChoosing(event) {
  isByKeyboard = true;
  const wouldChoose = /^(\S|Arrow.+|Page.+|Home|End)$/u.test(event.key);
  if (!wouldChoose || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  // In older browsers, the space bar opens it.
  event.currentTarget.showPicker?.();
}

/** @type {(label: string, action: string, accept: (text: string) => unknown, value?: string) => Element} */
export function textForm(label, action, accept, value = "") {
  const send = submitted((form) => accept(String(form.get("text")).trim()));
  const onsubmit = (/** @type {any} */ event) => {
    send(event);
    event.target.reset();
  };
  const input = h("input", { name: "text", maxlength: 40, autocomplete: "off", placeholder: value });
  return h(
    "form.row",
    { onsubmit, "data-key": label },
    h("label", {}, label, input),
    h("button", { type: "submit" }, action),
  );
}

/** @type {(label: string, checked: boolean, set: (checked: boolean) => unknown) => Element} */
export const tick = (label, checked, set) =>
  h(
    "label.tick",
    {},
    h("input", { type: "checkbox", checked, onchange: (event) => set(event.target.checked) }),
    label,
  );
