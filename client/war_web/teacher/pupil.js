// One pupil: their task, their partner, their name, and answers that were not theirs.

/** @import {Desk} from "./desk.js" */
/** @import {Tasks} from "./tasks.js" */
/** @import {PupilView, SittingView} from "../session/types.js" */
import { animal } from "../kit/animals.js";
import { button, h } from "../kit/dom.js";
import { counted } from "../kit/words.js";
import { actions, row, section, textForm, when } from "./fields.js";

/** @type {(desk: Desk, tasks: Tasks, pupil: PupilView, back: () => void) => (Element | false)[]} */
export function pupilPage(desk, tasks, one, back) {
  const { id: pupil, name } = one;
  const others = desk.room?.pupils.filter(({ id }) => id !== pupil) ?? [];
  const here = others.filter(({ status }) => status === "playing" || status === "waiting");
  const classes =
    desk.school?.classes.filter(
      ({ id, archived, pupils }) => id !== desk.classId && !archived && pupils != null,
    ) ?? [];
  const sittings = desk.school?.sittings.filter((sitting) => sitting.pupil === pupil).slice(0, 5) ?? [];
  const join = (/** @type {string} */ other) =>
    other &&
    desk.sending(
      { type: "join_records", pupil, name: other },
      `Are ${name} and ${other} one child? Their records become one, for good.`,
    )();
  return [
    h(
      "section",
      { "data-key": pupil },
      row(button("← All pupils", back), h("h2", {}, animal(one.animal), " ", h("bdi", {}, name))),
    ),
    section(
      "Task",
      row(tasks.topic("Topic", { pupil }, [one]), tasks.game(one)),
      textForm(
        "Group",
        "Set",
        (group) => desk.send({ type: "set_group", pupil, group }),
        one.group || "none",
      ),
    ),
    section(
      "In this lesson",
      row(
        one.table &&
          h(
            "a",
            { href: `projector#${encodeURIComponent(one.table)}`, target: "_blank" },
            "Watch their table",
          ),
        actions(
          "Partner",
          one.partner ?? "none",
          here.map((other) => [other.name, desk.sending({ type: "pair", pupil, partner: other.id })]),
        ),
        one.status !== "absent" && button("Free the name", desk.sending({ type: "free", pupil })),
        desk.hasList && button("Out of this lesson", desk.sending({ type: "remove", pupil })),
      ),
    ),
    sittings.length > 0 &&
      section(
        "Did someone else play under this name?",
        sittings.map((each) => sitting(desk, each, others)),
      ),
    section(
      "Name and class",
      textForm("New name", "Rename", (text) => desk.send({ type: "rename", pupil, name: text }), name),
      textForm("The same child’s other record is called", "Join the records", join),
      row(
        actions(
          "Move, with their record, to",
          "Choose a class…",
          classes.map((to) => [
            to.name,
            desk.sending({ type: "move_pupil", pupil, to_class: to.id }, `Move ${name} to ${to.name}?`),
          ]),
        ),
      ),
      row(button("Take off the class list", desk.sending({ type: "remove", pupil, for_good: true }))),
    ),
  ];
}

/** @type {(desk: Desk, sitting: SittingView, others: PupilView[]) => Element} */
function sitting(desk, { id, began, answers }, others) {
  const what = answers == null ? "the answers so far" : counted(answers, "answer");
  const move = (/** @type {number | null} */ to, /** @type {string} */ question) =>
    desk.sending({ type: "move_sitting", sitting: id, to }, question);
  return h(
    "div.row",
    { "data-key": id },
    h("p", {}, `${when(began)}: ${what}`),
    actions(
      "They belong to",
      "Choose a pupil…",
      others.map((other) => [
        other.name,
        move(other.id, `Give ${what} to ${other.name}? This cannot be undone.`),
      ]),
    ),
    button("Drop them", move(null, `Drop ${what} for good?`)),
  );
}
