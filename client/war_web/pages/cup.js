// A cup between its matches: who has entered, and then the bracket.

/** @import {Session} from "../session/session.js" */
/** @import {Cup, Tie, Welcome} from "../session/types.js" */
import { askFirst } from "../kit/dialog.js";
import { button, h } from "../kit/dom.js";
import { counted, listed } from "../kit/words.js";
import { invitation, page } from "./pages.js";

/** @type {Record<number, string>} */
const STAGES = { 1: "Final", 2: "Semi-finals", 4: "Quarter-finals" };

/** @type {(session: Session, cup: Cup, welcome: Welcome) => Element} */
export function cupPage(session, cup, welcome) {
  const go = () => session.send({ type: "leave" });
  const leave = cup.champion ? go : () => askFirst("Leave the cup, and give up your place?", "Leave", go);
  return page(
    cup.champion ? `★ ${cup.champion} is the champion! ★` : `Cup ${cup.name}`,
    h("p", {}, cup.title),
    bracket(cup),
    cup.players.length < cup.size && invitation(welcome),
    !cup.champion && cup.stages.length > 0 && h("p", {}, "Stay here: the next match comes by itself."),
    h(
      "div.pair",
      {},
      cup.players.length < cup.size &&
        button("Add a computer player", () => session.send({ type: "add_computer" }), "go"),
      button(cup.champion ? "Done" : "Leave the cup", leave, "quiet"),
    ),
    !cup.champion &&
      h(
        "details",
        {},
        h("summary", {}, "The rules"),
        cup.explanation?.map((line) => h("p.rule", {}, line)),
      ),
  );
}

/** @param {Cup} cup */
export function bracket(cup) {
  if (!cup.stages.length) {
    return h(
      "p",
      {},
      `${listed(cup.players)}. Waiting for ${counted(cup.size - cup.players.length, "more player")}.`,
    );
  }
  const name = (
    /** @type {Tie} */ { winner, cards },
    /** @type {string} */ player,
    /** @type {number} */ at,
  ) =>
    h(
      `bdi.${winner ? (winner === player ? "through" : "beaten") : ""}.${player === cup.you ? "you" : ""}`,
      {},
      winner === player && "★ ",
      player,
      cards?.[at] && ` (drew ${cards[at].slice(0, -1)})`,
    );
  const stages = cup.stages.map((stage) =>
    h(
      "section",
      {},
      h("h3", {}, STAGES[stage.length] ?? `Last ${2 * stage.length}`),
      stage.map((tie) =>
        h(
          "p.tie",
          {},
          tie.players.map((player, at) => name(tie, player, at)),
          tie.players.length < 2 && h("small", {}, "bye"),
        ),
      ),
    ),
  );
  return h("div.bracket", { tabindex: 0, role: "group", "aria-label": `The bracket of ${cup.name}` }, stages);
}
