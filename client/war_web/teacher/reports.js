// The class at a glance, each child's sheet, and the files to print or open in a spreadsheet.

/** @import {Desk} from "./desk.js" */
/** @import {Document, Message, Standing} from "../session/types.js" */
import { button, h } from "../kit/dom.js";
import { actions, row, section } from "./fields.js";
import { fiveMinutes } from "./groups.js";
import { growth, growthBars } from "./growth.js";
import { download } from "../kit/download.js";
import { locale } from "../kit/language.js";
import { phrase } from "../kit/phrases.js";

const DAY = 86_400;
/** @type {[string, number][]} */
// biome-ignore format: a table reads best as one
const SPANS = [[phrase("All dates"), 0], [phrase("The last week"), 7], [phrase("The last four weeks"), 28], [phrase("The last twelve weeks"), 84]];

/** @type {WeakMap<Document, Element>} */
const shown = new WeakMap();

/** A report as part of the page, so that every way of printing prints it. Its styles stay its own. */
function inPlace(/** @type {Document} */ report) {
  const holder = shown.get(report) ?? h("div", { "data-key": "report", tabindex: 0 });
  if (!holder.shadowRoot) {
    const parsed = new DOMParser().parseFromString(report.text, "text/html");
    holder.attachShadow({ mode: "open" }).append(...parsed.querySelectorAll("style, main"));
  }
  shown.set(report, holder);
  return holder;
}

export class Reports {
  #classId = 0;
  #span = SPANS[0];
  #busy = false;

  /** @param {Desk} desk */
  constructor(desk) {
    this.desk = desk;
  }

  /** @param {number} classId */
  begin(classId) {
    this.#classId = classId;
    this.desk.glance = this.desk.document = null;
    this.#ask("glance");
  }

  /** @type {(form: "glance" | "html" | "csv" | "home", pupil?: number) => void} */
  #ask(form, pupil) {
    const [, days] = this.#span;
    this.#busy = true;
    this.desk.send({
      type: "get_report",
      class_id: this.#classId,
      form,
      pupil,
      since: days && Date.now() / 1000 - days * DAY,
    });
  }

  /** @param {number} classId */
  isAbout(classId) {
    return classId === this.#classId;
  }

  /** @param {Message} message */
  noticed(message) {
    if (["glance", "document", "notice", "refusal"].includes(message.type)) this.#busy = false;
    if (message.type !== "document") return;
    if (message.form === "csv") {
      download(`${message.name}.csv`, new Blob([message.text], { type: "text/csv" }));
      this.desk.document = null;
    } else scrollTo(0, 0);
  }

  draw() {
    const { document: sheet, school } = this.desk;
    const glance = this.desk.glance?.class_id === this.#classId ? this.desk.glance : null;
    if (sheet) {
      const back = button(
        this.desk.isFamily ? phrase("← The family") : phrase("← The class"),
        () => (this.desk.document = null),
      );
      return [
        h(
          "section.sheet",
          {},
          row(
            back,
            button(phrase("Print"), () => print(), "go"),
          ),
          inPlace(sheet),
        ),
      ];
    }
    const name = school?.classes.find(({ id }) => id === this.#classId)?.name ?? phrase("Your family");
    const headings = [
      phrase("Child"),
      phrase("Working on"),
      ...this.desk.topics.map(({ label }) => label),
      phrase("Growth"),
      phrase("Missed lately"),
      phrase("Last played"),
    ];
    const rows = glance?.pupils.map((pupil) => this.#pupil(pupil)) ?? [];
    return [
      glance && fiveMinutes(this.desk, glance.groups ?? []),
      glance?.weeks?.some(({ known }) => known) ? section(phrase("Growth"), growth(glance.weeks)) : null,
      section(
        phrase("{name} at a glance", { name }),
        h(
          "p",
          {},
          phrase(
            "Those who need you come first. Each topic has the facts that are known, and how many of those are quick. Choose a child for their sheet.",
          ),
        ),
        row(
          button(phrase("A sheet for each child"), () => this.#ask("html")),
          button(phrase("Sheets to take home"), () => this.#ask("home")),
          button(phrase("CSV"), () => this.#ask("csv")),
          actions(
            phrase("Sheets and CSV cover"),
            this.#span[0],
            SPANS.map((span) => [span[0], () => (this.#span = span)]),
          ),
          h("p", { role: "status" }, this.#busy && phrase("Working…")),
        ),
        h(
          "div.scrolls",
          { tabindex: 0, role: "group", "aria-label": name },
          h(
            "table",
            {},
            h(
              "tr",
              {},
              headings.map((text) => h("th", { scope: "col" }, text)),
            ),
            rows,
          ),
        ),
      ),
    ];
  }

  /** @param {Standing} pupil */
  #pupil({
    id,
    name,
    topic,
    skill,
    learning = [],
    known = [],
    quick = [],
    weeks = [],
    needs_help,
    weak,
    last_played,
  }) {
    const cells = this.desk.topics.map((each, at) =>
      h(
        `td.count.${last_played && each.name === topic ? "working" : ""}`,
        {},
        learning[at] + known[at]
          ? [
              phrase("{number} known", { number: known[at] }),
              h("small", {}, phrase("{number} quick", { number: quick[at] })),
            ]
          : h("small", {}, phrase("new")),
      ),
    );
    return h(
      "tr",
      { "data-key": id },
      h(
        "th",
        { scope: "row" },
        h(
          "button",
          { onclick: () => this.#ask("html", id) },
          h("bdi", {}, name),
          needs_help && h("small.flag", {}, phrase("needs help")),
        ),
      ),
      h("td", {}, last_played && this.desk.skillLabel(skill)),
      cells,
      h("td", {}, growthBars(weeks)),
      h("td.facts", {}, weak.join(", ")),
      h(
        "td",
        {},
        last_played
          ? new Date(last_played * 1000).toLocaleDateString(locale(), { day: "numeric", month: "short" })
          : phrase("not yet"),
      ),
    );
  }
}
