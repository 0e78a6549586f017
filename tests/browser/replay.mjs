// Runs a transcript through the browser's reducer, and prints what it knows after each message.

import { readFileSync } from "node:fs";
import { Session } from "../../client/war_web/session/session.js";

const session = new Session(() => {});
for (const message of JSON.parse(readFileSync(0, "utf8"))) {
  session.apply(message);
  const { view, ranShort, roll, players } = session;
  const { seat = null, question = null, hint = null, feedback = null, praise = "" } = players[0] ?? {};
  const mayFlip = players.some((player) => session.mayFlip(player));
  console.log(JSON.stringify({ view, seat, question, hint, feedback, ranShort, praise, roll, mayFlip }));
}
