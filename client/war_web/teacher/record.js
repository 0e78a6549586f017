// One child's record, in a family or a class: answers that were not theirs, their name, and undoing.
/** @import {Desk} from "./desk.js" */
/** @import {PupilView, SittingView} from "../session/types.js" */

import { button, h } from "../kit/dom.js";
import { counted, when } from "../kit/words.js";
import { actions, row, section, textForm } from "./fields.js";

const SITTINGS_UNFOLDED = 5;
const CAN_BE_UNDONE = "You can undo this for 14 days.";

/** @type {(desk: Desk, child: PupilView) => PupilView[]} */
const othersThan = (desk, child) => desk.room?.pupils.filter(({ id }) => id !== child.id) ?? [];

/** @type {(desk: Desk, child: PupilView) => Element | false} */
export function sittings(desk, child) {
  const own = desk.school?.sittings.filter(({ pupil }) => pupil === child.id) ?? [];
  const rows = own.map((each) => sitting(desk, each, othersThan(desk, child)));
  const earlier = rows.splice(SITTINGS_UNFOLDED);
  return (
    rows.length > 0 &&
    section(
      "Did someone else play under this name?",
      rows,
      earlier.length > 0 && h("details", {}, h("summary", {}, `Earlier (${earlier.length})`), earlier),
    )
  );
}

/** @type {(desk: Desk, sitting: SittingView, others: PupilView[]) => Element} */
function sitting(desk, { id, began, answers, title, moved_from }, others) {
  const what = answers == null ? "the answers so far" : counted(answers, "answer");
  const move = (/** @type {number | null} */ to, /** @type {string} */ question, /** @type {string} */ yes) =>
    desk.sending({ type: "move_sitting", sitting: id, to }, `${question} ${CAN_BE_UNDONE}`, yes);
  return h(
    "div.row",
    { "data-key": id },
    h(
      "p",
      {},
      `${when(began)}: ${what}`,
      h("small", {}, [title, moved_from && `moved here from ${moved_from}`].filter(Boolean).join(" · ")),
    ),
    actions(
      "They belong to",
      "Choose…",
      others.map((other) => [other.name, move(other.id, `Give ${what} to ${other.name}?`, "Give them")]),
    ),
    button("Drop them", move(null, `Drop ${what}?`, "Drop")),
  );
}

/** @type {(desk: Desk, child: PupilView) => Element[]} */
export function nameAndRecord(desk, child) {
  const { id: pupil, name } = child;
  const join = (/** @type {string} */ other) =>
    desk.sending(
      { type: "join_records", pupil, name: other },
      `Are ${name} and ${other} one child? Their records become one. ${CAN_BE_UNDONE}`,
      "Join them",
    );
  // A class may have a record that is no longer on its list, so there the name is typed.
  const joining = desk.isFamily
    ? actions(
        `Join the records: ${name} is really`,
        "Choose…",
        othersThan(desk, child).map((other) => [other.name, join(other.name)]),
      )
    : textForm(
        "The same child’s other record is called",
        "Join the records",
        (other) => other && join(other)(),
      );
  return [
    textForm("New name", "Rename", (text) => desk.send({ type: "rename", pupil, name: text }), name),
    row(joining),
    textForm(`To erase ${name} and all their answers for good, type the name`, "Erase", (text) =>
      desk.send({ type: "erase_child", pupil, name: text }),
    ),
  ];
}

/** @param {Desk} desk */
export function corrections(desk) {
  const rows = (desk.school?.corrections ?? []).map(({ id, at, text }) =>
    h(
      "div.row",
      { "data-key": id },
      h("p", {}, text, h("small", {}, when(at))),
      button("Undo", desk.sending({ type: "undo", correction: id }, `Undo this? ${text}`, "Undo it")),
    ),
  );
  return rows.length > 0 && section("Changes that can be undone", rows);
}
