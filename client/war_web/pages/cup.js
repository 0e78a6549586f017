// A cup between its matches: who has entered, and then the bracket.

/** @import {Session} from "../session/session.js" */
/** @import {Cup, Tie, Welcome} from "../session/types.js" */
import { askFirst } from "../kit/dialog.js";
import { button, h } from "../kit/dom.js";
import { counted, listed, shortNames } from "../kit/words.js";
import { invitation, page } from "./pages.js";

/** @type {Record<number, string>} */
const STAGES = { 1: "Final", 2: "Semi-finals", 4: "Quarter-finals" };
const [WIDE_FROM, MAX_ACROSS] = [8, 8];

/** @param {Cup} cup */
export const cupHeading = ({ name, champion }) =>
  champion ? `★ ${champion} is the champion! ★` : `Cup ${name}`;

/** @type {(session: Session, cup: Cup, welcome: Welcome, backToTheMatch?: () => void) => Element} */
export function cupPage(session, cup, welcome, backToTheMatch) {
  const hasRoom = cup.players.length < cup.size;
  const rules = cup.explanation?.map((line) => h("p.rule", {}, line));
  const shown = page(
    cupHeading(cup),
    h("p", {}, cup.title),
    h("p.praise", {}, cup.news),
    backToTheMatch && button("Back to the match", backToTheMatch, "go"),
    bracket(cup),
    hasRoom && invitation(welcome),
    !(cup.champion || hasRoom || backToTheMatch) && h("p", {}, "Stay here: the next match comes by itself."),
    h(
      "div.pair",
      {},
      hasRoom &&
        cup.you &&
        button("Add a computer player", () => session.send({ type: "add_computer" }), "go"),
      wayOutOfCup(session, cup),
    ),
    !cup.champion && rules && h("details", {}, h("summary", {}, "The rules"), rules),
  );
  shown.classList.toggle("wide", cup.size > WIDE_FROM);
  return shown;
}

/** @type {(session: Session, cup: Cup) => Element} */
function wayOutOfCup(session, { champion, you }) {
  const leave = () => session.send({ type: "leave" });
  if (champion || !you) return button(champion ? "Done" : "Stop following", leave, "quiet");
  return button(
    "Leave the cup",
    () => askFirst("Leave the cup, and give up your place?", "Leave", leave),
    "quiet",
  );
}

/** A row for each stage, with the latest on top. @param {Cup} cup */
export function bracket(cup) {
  if (!cup.stages.length) {
    return h(
      "p",
      {},
      `${listed(cup.players)}. Waiting for ${counted(cup.size - cup.players.length, "more player")}.`,
    );
  }
  const stages = [...cup.stages].reverse().map((stage) =>
    h(
      "section",
      { style: `--across: ${Math.min(stage.length, MAX_ACROSS)}` },
      h("h3", {}, STAGES[stage.length] ?? `Last ${2 * stage.length}`),
      stage.map((each) => tie(cup, each)),
    ),
  );
  return h("div.bracket", { role: "group", "aria-label": `The bracket of ${cup.name}` }, stages);
}

/** How many lines of type the bracket takes on a wide screen. @param {Cup} cup */
export const bracketLines = ({ stages }) =>
  stages.reduce((lines, stage) => lines + 2 + 3.4 * Math.ceil(stage.length / MAX_ACROSS), 0);

/** @type {(cup: Cup, tie: Tie) => Element} */
function tie(cup, { players, winner, values }) {
  const short = shortNames(cup.players);
  const names = players.map((player, at) =>
    h(
      `bdi.${winner ? (winner === player ? "through" : "beaten") : ""}.${player === cup.you ? "you" : ""}`,
      {},
      winner === player && "★ ",
      short[cup.players.indexOf(player)],
      values?.[at] != null && ` (drew ${values[at]})`,
    ),
  );
  return h("p.tie", {}, names, players.length < 2 && h("small", {}, "bye"));
}
