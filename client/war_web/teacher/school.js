// The classes, and the devices that may open this page.

/** @import {Desk} from "./desk.js" */
/** @import {ClassView} from "../session/types.js" */
import { askFirst } from "../kit/dialog.js";
import { button, h } from "../kit/dom.js";
import { counted, when } from "../kit/words.js";
import { row, section, textForm } from "./fields.js";

/** @typedef {(page: "Lesson" | "Reports" | "Class list", classId: number | null) => void} Go */

/** @type {(desk: Desk, go: Go) => Element[]} */
export function classes(desk, go) {
  const all = desk.school?.classes ?? [];
  const shown = (/** @type {boolean} */ archived) =>
    all.filter((each) => each.archived === archived).map((each) => oneClass(desk, go, each));
  return [
    section("Classes", row(button("+ New class", () => go("Class list", null), "go")), shown(false)),
    ...(all.some(({ archived }) => archived) ? [section("Archived", shown(true))] : []),
  ];
}

/** @type {(desk: Desk, go: Go, each: ClassView) => Element} */
function oneClass(desk, go, { id: class_id, name, pupils, archived }) {
  const playing = desk.room?.pupils.some(({ status }) => status !== "absent");
  const ends = playing ? `This ends ${desk.room?.name}’s lesson. Go on?` : "";
  const teach = () => {
    desk.send({ type: "open_class", class_id });
    go("Lesson", class_id);
  };
  const open = class_id === desk.classId;
  return h(
    "div.class",
    { "data-key": class_id },
    row(
      h(
        "h3",
        {},
        h("bdi", {}, name),
        h(
          "small",
          {},
          pupils == null ? "pupils type their names" : counted(pupils, "pupil"),
          open && " · open now",
        ),
      ),
      !open && button(`Teach ${name}`, ends ? () => askFirst(ends, "Go on", teach) : teach, "go"),
      button("Reports", () => go("Reports", class_id)),
      pupils != null && button("Import the list again", () => go("Class list", class_id)),
    ),
    h(
      "details",
      {},
      h("summary", {}, "Rename, archive or erase"),
      textForm("New name", "Rename", (text) => desk.send({ type: "edit_class", class_id, name: text }), name),
      row(
        button(
          archived ? "Take out of the archive" : "Archive",
          desk.sending({ type: "edit_class", class_id, archived: !archived }, open ? ends : ""),
        ),
      ),
      textForm("To erase the class and all its records for good, type its name", "Erase", (text) =>
        desk.send({ type: "erase_class", class_id, name: text }),
      ),
    ),
  );
}

/** @param {Desk} desk */
export function devices(desk) {
  const { welcome, school } = desk;
  // A code that has been used, or is too old, is no longer shown.
  const invitation = desk.invitation?.code === school?.code ? desk.invitation : null;
  const warning =
    school?.devices.length === 1
      ? "This is the last device that is signed in. To get back in, you will need a new code from the computer that runs War. Sign out?"
      : "";
  const rows = (school?.devices ?? []).map(({ id, name, since, yours }) =>
    h(
      "div.row",
      { "data-key": id },
      h("p", {}, `${name}${yours ? " (this one)" : ""}, since ${when(since)}`),
      button("Sign out", desk.sending({ type: "sign_out", device: id }, warning, "Sign out")),
    ),
  );
  return [
    section(
      "Sign in another device",
      h(
        "p",
        {},
        "On it, open ",
        h("b", {}, `${welcome?.url}teach`),
        " and type a code.",
        !desk.isFamily && " Do not project the code.",
      ),
      invitation
        ? h(
            "p",
            {},
            h("b.code", {}, invitation.code.replace(/(\d{4})/, "$1 ")),
            ` works once, within ${counted(invitation.seconds / 60, "minute")}.`,
          )
        : row(button("Show a code", desk.sending({ type: "invite" }), "go")),
    ),
    section("Signed in", rows),
  ];
}
