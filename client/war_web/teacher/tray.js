// What waits for the adult, whichever tab is open. It lies along the bottom, so nothing moves as it comes.
/** @import {Desk} from "./desk.js" */
/** @import {Request} from "../session/types.js" */

import { button, h } from "../kit/dom.js";
import { marked, phrase } from "../kit/phrases.js";

/** @param {Desk} desk */
export function tray(desk) {
  const notice = [...desk.lastingNotices].map(([about, text]) =>
    h(
      "div.row",
      { "data-key": text },
      h("p", {}, text),
      button(phrase("OK"), () => desk.lastingNotices.delete(about)),
    ),
  );
  const requests = (desk.room?.requests ?? []).map((each) => request(desk, each));
  return h("div.tray", { role: "status", "data-key": "tray" }, requests, notice);
}

/** @type {(desk: Desk, request: Request) => Element} */
function request(desk, { id, pupil, device }) {
  const name = desk.room?.pupils.find((each) => each.id === pupil)?.name;
  return h(
    "div.row",
    { "data-key": id },
    h(
      "p",
      {},
      marked("The device that shows the number {number} ({kind}) asks to be {name}.", {
        number: h("b", {}, id),
        kind: device || "?",
        name,
      }),
    ),
    button(phrase("Allow"), desk.sending({ type: "free", pupil, request: id }), "go"),
    button(phrase("Refuse"), desk.sending({ type: "refuse_request", request: id })),
  );
}
