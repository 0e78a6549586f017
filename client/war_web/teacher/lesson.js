// The lesson: its clock, its game, every pupil at a glance, and how it went.

/** @import {Desk} from "./desk.js" */
/** @import {Outcome, PupilView, Room} from "../session/types.js" */
import { animal } from "../kit/animals.js";
import { button, h } from "../kit/dom.js";
import { fittedName } from "../kit/name.js";
import { counted, listed, onTheClock } from "../kit/words.js";
import { actions, row, section, textForm, tick, topicName } from "./fields.js";
import { pupilPage } from "./pupil.js";
import { corrections } from "./record.js";
import { Tasks } from "./tasks.js";

const STATUS = { absent: "not here", away: "lost the connection", waiting: "waiting" };
const STATES = { open: "Playing", paused: "Paused", ended: "The lesson has ended" };

export class Lesson {
  /** @type {number | null} */
  #chosen = null;
  /** @param {Desk} desk */
  constructor(desk) {
    this.desk = desk;
    this.tasks = new Tasks(desk);
  }

  get isAtTheStart() {
    return this.#chosen === null;
  }

  begin() {
    this.#chosen = null;
  }

  /** @param {Room} room */
  draw(room) {
    const { desk } = this;
    const chosen = room.pupils.find(({ id }) => id === this.#chosen);
    if (chosen) return pupilPage(desk, this.tasks, chosen, () => (this.#chosen = null));
    // Or a pupil who has left would have their page open by itself when they came back.
    this.#chosen = null;
    const summary = desk.school?.summary ?? [];
    const here = room.pupils.filter(({ status }) => status === "playing" || status === "waiting").length;
    const groupOf = (/** @type {PupilView} */ { group = "" }) => group.toLowerCase();
    const groups = [...new Set(room.pupils.map(groupOf))].filter(Boolean).sort();
    const removed = (room.removed ?? []).map(({ id, name }) =>
      button(`Bring ${name} back`, desk.sending({ type: "readmit", pupil: id })),
    );
    return [
      this.#controls(room),
      room.state === "ended" && summary.length > 0 && this.#summary(summary),
      section(
        "Pupils",
        row(h("p", {}, `${here} of ${room.pupils.length} here. Choose one for more.`), this.#detailsSwitch()),
        h(
          "ul.pupils",
          {},
          room.pupils.map((pupil) => this.#pupil(pupil)),
        ),
        desk.hasList && textForm("Add a pupil", "Add", (name) => desk.send({ type: "add_pupil", name })),
        removed.length > 0 &&
          h("details", {}, h("summary", {}, `Not in the class (${removed.length})`), row(removed)),
      ),
      section(
        "What to play",
        row(
          this.tasks.game(null),
          this.tasks.topic("Topic for everyone", {}, room.pupils.length ? room.pupils : [room]),
        ),
        room.pupils.some((pupil) => pupil.set_aside) &&
          row(
            h("p", {}, "Pupils’ own tasks are set aside until the lesson ends."),
            button("Bring them back now", desk.sending({ type: "own_tasks" })),
          ),
        row(
          groups.map((key) => {
            const members = room.pupils.filter((pupil) => groupOf(pupil) === key);
            const { group } = members[0];
            return this.tasks.topic(`Topic for ${group}`, { group }, members);
          }),
        ),
      ),
      corrections(desk),
    ];
  }

  #detailsSwitch() {
    return tick("Show how they are doing", this.desk.details, (on) => (this.desk.details = on));
  }

  /** @param {Room} room */
  #controls({ state, left }) {
    const { desk } = this;
    const clock = left == null ? "" : ` · ${onTheClock(left)} left`;
    const start = (/** @type {number | null} */ minutes) => desk.sending({ type: "start_lesson", minutes });
    const lengths = [5, 10, 15, 20, 30, 45].map(
      (n) => /** @type {[string, () => unknown]} */ ([counted(n, "minute"), start(n)]),
    );
    const paused = state === "paused";
    return h(
      "section",
      { "data-key": "controls" },
      h("h2", {}, STATES[state], clock),
      h(
        "p",
        {},
        "Pupils open ",
        h("b", {}, desk.welcome?.url),
        ". ",
        h("a", { href: "projector", target: "_blank" }, "Show it on the projector"),
      ),
      row(
        state === "ended" && button("Start a lesson", start(null), "go"),
        state !== "ended" &&
          button(paused ? "Play on" : "Eyes on me", desk.sending({ type: "pause", paused: !paused }), "go"),
        state !== "ended" &&
          button(
            "End the lesson",
            desk.sending({ type: "end_lesson" }, "End the lesson for everyone?", "End it"),
          ),
        actions("Timed lesson", "Start…", [...lengths, ["Until I end it", start(null)]]),
      ),
    );
  }

  /** @param {PupilView} pupil */
  #pupil(pupil) {
    const { desk } = this;
    const { id, status, recent } = pupil;
    const doing =
      desk.details &&
      recent.length > 0 &&
      `${recent.filter(Boolean).length} of the last ${recent.length} right`;
    const flag =
      (pupil.wanted && "a new device asks") ||
      (pupil.idle && "has stopped flipping") ||
      (desk.details && pupil.stuck && "stuck");
    return h(
      `li.${status}`,
      { "data-key": id },
      h(
        "button",
        { onclick: () => (this.#chosen = id) },
        animal(pupil.animal),
        h(
          "span",
          {},
          fittedName(pupil.name),
          pupil.set_aside && h("small", {}, "own task set aside"),
          flag
            ? h("small.flag", {}, flag)
            : h("small", {}, doing || (status === "playing" ? `with ${pupil.partner}` : STATUS[status])),
        ),
      ),
    );
  }

  /** @param {Outcome[]} summary */
  #summary(summary) {
    const movedUp = summary.flatMap(({ name, moved_up_to: topic }) =>
      topic ? [`${name} (${topicName(topic).toLowerCase()})`] : [],
    );
    const needy = summary.filter(({ needs_help }) => needs_help.length);
    const help = needy.map(({ name, right, tries, needs_help }) =>
      h("li", {}, h("b", {}, name), `, ${right} of ${tries} right: ${needs_help.join(", ")}`),
    );
    const questions = summary.reduce((sum, { tries }) => sum + tries, 0);
    return section(
      "How it went",
      h(
        "p",
        {},
        `${listed(summary.map(({ name }) => name))} played, and answered ${counted(questions, "question")}.`,
      ),
      this.desk.details
        ? [
            h("p", {}, h("b", {}, "Moved up: "), listed(movedUp) || "nobody this time"),
            h("p", {}, h("b", {}, "Needs help: "), !needy.length && "nobody"),
            h("ul", {}, help),
          ]
        : row(button("Show who moved up and who needs help", () => (this.desk.details = true))),
    );
  }
}
