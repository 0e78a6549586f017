// Wiring: messages go through the pacer to the session, and the page is drawn afresh from it.

/** @import {Command, Message, Refusal} from "./session/types.js" */
import { deviceKind } from "./kit/device-kind.js";
import { dialog, dismissDialog, holdFocusInDialog, isAsking } from "./kit/dialog.js";
import { button, h, patch } from "./kit/dom.js";
import { fitCards } from "./table/felt.js";
import { Link } from "./session/link.js";
import { cupPage } from "./pages/cup.js";
import { Playback } from "./table/playback.js";
import { entry } from "./pages/entry.js";
import { Family } from "./pages/family.js";
import { Lobby } from "./pages/lobby.js";
import { NamePicker } from "./pages/names.js";
import { animal } from "./kit/animals.js";
import { device, newKey, seatKey, tab } from "./kit/memory.js";
import { Notice } from "./kit/notice.js";
import { onTheClock } from "./kit/words.js";
import { Pacer } from "./session/pacer.js";
import { ending, invitation, menu, page, paused, waiting } from "./pages/pages.js";
import { allTables } from "./pages/projector.js";
import { Session } from "./session/session.js";
import { Slips } from "./kit/slips.js";
import { Table } from "./table/table.js";
import { perform } from "./table/effects.js";
import { skipMotion } from "./table/motion.js";
import { soundForClass, soundIsOn, toggleSound, wakeSound } from "./kit/sound.js";
import { hush, lacksVoice, speak, wakeVoiceAtFirstTap } from "./kit/voice.js";

const PROJECTOR_RESULT_MS = 10_000;
const NEEDS_A_PERSON = ["wrong_code", "slow_down", "displaced"];

const projecting = location.pathname.endsWith("/projector");
const key = projecting ? newKey() : seatKey();
// The teacher's page opens the projector on one table.
if (projecting && location.hash) tab.set("watching", decodeURIComponent(location.hash.slice(1)));
const root = /** @type {HTMLElement} */ (document.getElementById("app"));
const session = new Session((command) => link.send(command));
const pacer = new Pacer(deliver, draw);
const table = new Table(session, pacer, draw);
const notice = new Notice(draw);
const slips = new Slips(root);
const family = new Family(session);
const lobby = new Lobby(session, family);
const namePicker = new NamePicker(session, draw);
const link = new Link({
  greeting() {
    const [code, match] = [device.get("code"), Number(tab.get("match")) || null];
    /** @type {Command} */
    const hello = { type: "hello", can: ["practice", "spare"], key, code, match, device: deviceKind() };
    // Asking for the family at once saves the first screen a round trip.
    return projecting ? [hello] : [hello, family.profiles.followCommand()];
  },
  received: (batch) => pacer.add(batch),
  lost() {
    session.online = false;
    pacer.skip();
  },
});

/** @type {Refusal | null} */
let shutOut = null;
/** @type {Playback | null} */
let playback = null;
let menuOpen = false;
let doubtingName = false;

/** @param {Message} message */
function deliver(message) {
  session.apply(message);
  table.noticed(message);
  family.noticed(message);
  const { view } = session;
  if (
    message.type === "welcome" &&
    !message.seated &&
    !message.classroom &&
    device.get("playing") &&
    !projecting
  ) {
    notice.show("Your match ended while you were away.");
  }
  const playing = view?.turn.step && !view.result && session.players.length ? "yes" : "";
  if (!projecting && ["welcome", "snapshot", "turn", "result", "left"].includes(message.type)) {
    if (device.get("playing") !== playing) device.set("playing", playing);
  }
  // A refusal goes as soon as something has worked.
  if (notice.isRefusal && ["snapshot", "feedback", "turn"].includes(message.type)) notice.text = "";
  if (message.type === "left") {
    tab.set("watching", "");
    if (!projecting) family.profiles.follow();
  }
  if (message.type === "left" || (message.type === "welcome" && !message.seated)) {
    session.send({ type: "browse", follow: true });
    const watched = tab.get("watching");
    if (watched) session.send({ type: "watch", table: watched, match: Number(tab.get("match")) });
  } else if (message.type === "snapshot") {
    tab.set("match", String(message.view.match));
    tab.set("watching", message.yours.length ? "" : message.view.name);
    if (message.arrived && message.view.turn.phase === "waiting")
      session.send({ type: "browse", follow: true });
    lobby.reset();
    menuOpen &&= !message.arrived;
  } else if (message.type === "notice") notice.show(message.text);
  else if (message.type === "refusal") refused(message);
  else if (message.type === "result" && projecting) {
    setTimeout(() => session.view === view && session.send({ type: "leave" }), PROJECTOR_RESULT_MS);
  } else if (message.type === "roll" && projecting && message.state !== "open" && view)
    session.send({ type: "leave" });
  if (message.type === "cup") lobby.reset();
  if (message.type === "recording") playback = new Playback(message, draw, () => (playback = null));
  if (message.type === "welcome" && !playback) replayFromAddress();
  if (message.type === "welcome") soundForClass(message.classroom || projecting);
  if (view) perform(session, view, message);
}

function replayFromAddress() {
  const replay = location.hash.match(/^#replay=([1-9]\d{0,14})$/);
  if (replay) session.send({ type: "replay", match: Number(replay[1]) });
}

function watchIfOpen() {
  const awaited = session.tables.find(({ name }) => name.toLowerCase() === tab.get("awaited").toLowerCase());
  if (!awaited) return;
  tab.set("awaited", "");
  session.send({ type: "watch", table: awaited.name });
}

/** @param {Refusal} refusal */
function refused(refusal) {
  if (refusal.code === "no_such_table") tab.set("watching", "");
  if (NEEDS_A_PERSON.includes(refusal.code)) {
    shutOut = refusal;
    link.stop();
  } else if (refusal.code !== "stale") notice.show(refusal.text, true);
}

function tryAgain() {
  shutOut = null;
  link.start();
}

function screen() {
  const { welcome, view, roll } = session;
  if (shutOut?.code === "displaced") return page(shutOut.text, button("Play here instead", tryAgain, "go"));
  if (shutOut) {
    const accept = (/** @type {string} */ code) => {
      device.set("code", code);
      tryAgain();
    };
    return entry("What is the code?", accept, shutOut.text);
  }
  if (!welcome) return page("Connecting…");
  if (doubtingName && roll?.you) return areYou(roll);
  doubtingName = false;
  if (!projecting && roll?.state === "paused") return paused();
  if (playback) return playback.draw();
  if (session.cup && (!view || view.result)) return cupPage(session, session.cup, welcome);
  if (view?.result) return ending(session, view, view.result);
  if (view && menuOpen) return menu(session, view, () => (menuOpen = false));
  if (view) return view.turn.phase === "waiting" ? waiting(session, view, welcome) : table.draw(view);
  if (projecting) return allTables(session, welcome);
  if (tab.get("awaited")) {
    return page(
      `Waiting for table ${tab.get("awaited")} to open`,
      button("Back", () => tab.set("awaited", ""), "quiet"),
    );
  }
  if (!roll) return lobby.draw(welcome);
  if (!roll.you) return namePicker.draw(roll);
  return page(
    `Hello, ${roll.you}!`,
    h("p.portrait", {}, animal(roll.animal)),
    h("p", {}, roll.state === "open" ? "Finding you a partner…" : "Wait for your teacher to start."),
    button("This is not me", () => session.send({ type: "leave" }), "quiet"),
  );
}

/** @param {import("./session/types.js").Roll} roll */
function areYou(roll) {
  const yes = button("✓ Yes, that is me", () => (doubtingName = false), "go.big");
  const no = button("✗ This is not me", () => session.send({ type: "leave" }), "big");
  return page(`Are you ${roll.you}?`, h("p.portrait", {}, animal(roll.animal)), h("div.pair", {}, yes, no));
}

function soundSwitch() {
  const onclick = () => {
    toggleSound();
    hush();
    wakeSound();
    speak("Let's play!");
    if (soundIsOn() && lacksVoice())
      notice.show("This device has no English voice of its own, so it only plays sounds.");
  };
  const waves = soundIsOn() ? "M15 8Q18 12 15 16M18 5Q24 12 18 19" : "M15 9 21 15M21 9 15 15";
  const speaker = h("svg.icon", { viewBox: "0 0 24 24" }, h("path", { d: `M2 9H6L11 4V20L6 15H2Z${waves}` }));
  return h("button.quiet", { onclick, "aria-label": "Sound", "aria-pressed": String(soundIsOn()) }, speaker);
}

function topBar() {
  if (playback) return h("header", {}, h("h1", {}, `Playback · ${playback.recording.view.title}`));
  const { view, welcome, roll, secondsLeft } = session;
  const seconds = Math.ceil(secondsLeft ?? 0);
  const clock = seconds ? onTheClock(seconds) : "Last round";
  const playing = view && !view.result;
  return h(
    "header",
    {},
    h(
      "h1",
      {},
      (view ?? welcome)?.prepared && "Prepared deal · ",
      view?.title ?? "War",
      session.cup && view && ` · Cup ${session.cup.name}`,
    ),
    projecting && view && welcome && invitation(welcome),
    roll?.you &&
      h(
        "button.quiet.me",
        { onclick: () => (doubtingName = true), "aria-label": "This is not me" },
        animal(roll.animal),
        "Not me?",
      ),
    playing && secondsLeft !== null && h("span.clock", { role: "timer" }, clock),
    !projecting && soundSwitch(),
    view &&
      !session.players.length &&
      button("Next table", () => session.send({ type: "watch", next: true }), "quiet"),
    playing && !projecting && button("Menu", () => (menuOpen = !menuOpen), "quiet"),
    view && projecting && button("All tables", () => session.send({ type: "leave" }), "quiet"),
  );
}

function draw() {
  if (!session.view && tab.get("awaited")) watchIfOpen();
  const offline = session.welcome && !session.online && !shutOut;
  const kept = session.players.length ? "Your seat is kept. " : "";
  const alert = offline ? `The connection is lost. ${kept}Trying again…` : notice.text;
  patch(root, [topBar(), h("p.notice", { role: "alert" }, alert), screen(), dialog()]);
  holdFocusInDialog();
  fitCards();
  slips.notice(session.scene);
  if (!(menuOpen || doubtingName || isAsking())) session.markShown();
}

// A handler only changes state. Whatever it was, the page is drawn afterwards.
for (const event of ["click", "submit", "keydown", "change"]) {
  addEventListener(event, () => setTimeout(draw));
}
addEventListener("keydown", (event) => {
  if (event.key === "Escape") dismissDialog();
  else if (document.querySelector("main.table") && !playback) table.pressed(event, slips.tooSoon);
});

// A tap skips any motion. What then appears is too new to take that tap.
addEventListener("pointerdown", () => {
  if (document.querySelector("main.table") && pacer.busy && !pacer.handingOver) pacer.skip();
  skipMotion();
});
for (const event of ["click", "keydown"]) addEventListener(event, wakeSound, true);
addEventListener("hashchange", replayFromAddress);
new ResizeObserver(draw).observe(root);
setInterval(() => session.view && !session.view.result && draw(), 1000);
root.classList.toggle("projecting", projecting);
wakeVoiceAtFirstTap();
draw();
link.start();
