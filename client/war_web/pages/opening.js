// Opening a table or a cup of one's own.

/** @import {RulesForm} from "./form.js" */
import { button, h } from "../kit/dom.js";
import { submitted } from "./entry.js";
import { phrase } from "../kit/phrases.js";

/** @type {(form: RulesForm, open: (name: string) => void, back: () => void) => Element} */
export function openingPage(form, open, back) {
  const { description } = form.asker;
  const name = h(
    "label",
    { "data-key": "name" },
    phrase("Its name"),
    h("input", { name: "name", maxlength: 40 }),
  );
  const rules = description?.explanation.map((line) => h("p.rule", {}, line));
  return h(
    "main.page",
    { "data-key": "form" },
    h("h2", {}, form.kind === "cup" ? phrase("Open a cup") : phrase("Open a table")),
    h(
      "form",
      { onsubmit: submitted((typed) => open(String(typed.get("name")).trim())) },
      h("div.rules", {}, form.draw(), description && name),
      h("p", {}, description?.problem || description?.length),
      h("details", {}, h("summary", {}, phrase("Explain the rules")), rules),
      h(
        "div.pair",
        {},
        button(phrase("Back"), back, "quiet"),
        h(
          "button.go",
          { type: "submit" },
          form.kind === "cup" ? phrase("Open the cup") : phrase("Open the table"),
        ),
      ),
    ),
  );
}
