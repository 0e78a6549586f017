// Choosing rules. The server says which fields there are, and what each offers.

/** @import {Command, Describe, Description, FormField} from "../session/types.js" */
import { button, h } from "../kit/dom.js";
import { phrase } from "../kit/phrases.js";

/** @typedef {{send: (command: Command) => void, description: Description | null}} Asker */

export class RulesForm {
  /** @type {Record<string, string>} */
  chosen = {};
  #isUnfolded = false;
  /**
   * @param {Asker} asker
   * @param {NonNullable<Describe["kind"]>} kind
   * @param {number} here how many play at this screen
   */
  constructor(asker, kind, here = 1) {
    this.asker = asker;
    this.kind = kind;
    this.here = here;
    asker.description = null;
    this.describe();
  }

  /** Also after a reconnection, in case the reply was lost. */
  describe() {
    this.asker.send({ type: "describe", kind: this.kind, form: this.chosen, here: this.here });
  }

  draw() {
    const fields = this.asker.description?.fields ?? [];
    const shown = fields.filter(({ more }) => this.#isUnfolded || !more);
    const more = button(phrase("More…"), () => (this.#isUnfolded = true), "quiet");
    return [...shown.map((field) => this.#field(field)), ...(shown.length < fields.length ? [more] : [])];
  }

  /** @param {FormField} field */
  #field({ name, label, value, choices }) {
    const options = choices.map((each) =>
      h("option", { value: each.value, "data-key": each.value }, each.label),
    );
    const onchange = (/** @type {any} */ event) => {
      this.chosen[name] = event.target.value;
      this.describe();
    };
    return h("label", { "data-key": name }, label, h("select", { value, onchange }, options));
  }
}
