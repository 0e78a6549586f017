// The page's sentences about a match.

/** @import {Message, Result, Taken, TableView} from "../session/types.js" */

/** @type {[import("../session/types.js").SetAsk["ask"], string][]} */
export const ASK_LABELS = [
  ["none", "No questions"],
  ["winner", "Which is greatest?"],
  ["score", "What do your cards make?"],
  ["both", "The score, then the greatest"],
];

/** @type {Record<string, string>} */
const ENDINGS = {
  captured: "One player is left.",
  time: "Time is up.",
  rounds: "That was the last round.",
  agreed: "Everyone agreed to stop.",
  stopped: "The match was stopped.",
  abandoned: "Everyone has left.",
  error: "A fault in the server ended this match.",
  draw: "Nobody has cards left.",
  repeats: "The cards came round to the same order again.",
};

/** @param {string[]} words */
export const listed = (words) =>
  [words.slice(0, -1).join(", "), ...words.slice(-1)].filter(Boolean).join(" and ");

/** Whole first names, each with just enough more to tell it from the others. @param {string[]} names */
export function shortNames(names) {
  return names.map((name, at) => {
    const [first] = name.split(" ");
    const alike = names.filter((other, n) => n !== at && other.split(" ")[0] === first);
    if (/^\S+ \d+$/.test(name)) return name;
    if (!alike.length) return first;
    const letters = [...name];
    let length = [...first].length + 2;
    const start = () => letters.slice(0, length).join("").trim();
    while (length < letters.length && alike.some((other) => other.startsWith(start()))) length += 1;
    return start();
  });
}

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(view: TableView, seats: number[]) => string} */
export const namesOf = (view, seats) => listed(seats.map((seat) => view.seats[seat].name));

/** @type {(view: TableView, seat: number) => string} */
export const shortSentence = (view, seat) =>
  `${view.seats[seat].name} does not have enough cards for the war.`;

/** @type {(view: TableView, taken: Taken) => string} */
export function takenSentence(view, { by, pot, solution, ahead }) {
  const thanks = ahead ? `, with the head start of ${ahead} s` : "";
  const outcome =
    by === null ? "The pot waits." : `${view.seats[by].name} takes ${counted(pot, "card")}${thanks}.`;
  return solution ? `${solution}. ${outcome}` : outcome;
}

/** @type {(view: TableView, result: Result) => string} */
export const endingSentence = (view, { left, ended }) =>
  left ? `${namesOf(view, left)} left the match.` : ENDINGS[ended];

/** @type {(view: TableView, result: Result) => string} */
export function winnerSentence(view, { winners, ended }) {
  if (!winners.length) return ["draw", "repeats"].includes(ended) ? "It is a draw." : "Nobody wins.";
  return `${namesOf(view, winners)} ${winners.length === 1 ? "wins" : "share the win"}!`;
}

/**
 * What a message sounds like, for those who do not read the screen.
 * @type {(view: TableView, message: Message) => string}
 */
export function narration(view, message) {
  switch (message.type) {
    case "question":
    case "hint":
    case "praise":
      return message.text;
    case "progress":
      return message.text;
    case "war":
      return "The same! War!";
    case "out":
      return message.why === "short" ? shortSentence(view, message.seat) : "";
    case "taken":
      return takenSentence(view, message);
    case "result":
      return `${endingSentence(view, message)} ${winnerSentence(view, message)}`;
    default:
      return "";
  }
}

/** @param {number} seconds */
export const onTheClock = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/** @param {number} seconds since 1970 */
export const when = (seconds) =>
  new Date(seconds * 1000).toLocaleString(undefined, {
    weekday: "short",
    day: "numeric",
    month: "short",
    hour: "2-digit",
    minute: "2-digit",
  });

/** A game's title, with whatever is unusual at this table. @param {{title: string, house_rules?: string[]}} table */
export const withHouseRules = ({ title, house_rules = [] }) => [title, ...house_rules].join(" · ");
