// A match in progress: what our player can do now, by touch or by keyboard.

/** @import {Pacer} from "./pacer.js" */
/** @import {Session} from "./session.js" */
/** @import {Message, Question, View} from "./types.js" */
import { cardBack } from "./cards.js";
import { button, h } from "./dom.js";
import { felt } from "./felt.js";
import { Counter, picture } from "./hints.js";
import { namesOf, shortSentence, takenSentence } from "./words.js";

// The flip button appears where a finger has just answered, so a double tap must not reach it.
const REST_MS = 500;
const MAX_DIGITS = 8;

export class Table {
  typed = "";
  /** While this is on, touching a card counts its pips instead of choosing it. */
  counting = false;
  #actedAt = -Infinity;

  /**
   * @param {Session} session
   * @param {Pacer} pacer
   * @param {() => void} changed
   */
  constructor(session, pacer, changed) {
    this.session = session;
    this.pacer = pacer;
    this.counter = new Counter(changed);
  }

  /** The last cards stay up until our own player flips, however quick the others are. */
  get cleared() {
    const { view, seat, mayFlip, online } = this.session;
    if (!view || seat === null || view.seats[seat].out || view.outcome?.type === "war") return false;
    return view.turn.phase === "flip" && !mayFlip && online;
  }

  /** @param {Message} message */
  noticed(message) {
    if (["feedback", "turn", "snapshot"].includes(message.type)) {
      this.counter.clear();
      this.typed = "";
      this.counting = false;
    }
    if (message.type === "feedback") this.#actedAt = performance.now();
    if (message.type === "hint") {
      this.counter.follow(message);
      // The last hint fills the answer in, so that a child who cannot read is never stuck.
      this.typed = message.answer ?? "";
    }
  }

  flip() {
    if (performance.now() - this.#actedAt < REST_MS || !this.session.mayFlip) return;
    this.#actedAt = performance.now();
    this.session.flip();
  }

  /** @param {string} key */
  #type(key) {
    this.typed = key === "Backspace" ? this.typed.slice(0, -1) : (this.typed + key).slice(0, MAX_DIGITS);
  }

  #send() {
    if (this.typed) this.session.answer(this.typed);
  }

  /** @param {KeyboardEvent} event */
  pressed(event) {
    const { key, target } = event;
    const { question } = this.session;
    const onButton = target instanceof HTMLButtonElement;
    if (key === "Tab" || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.repeat || this.pacer.skip()) event.preventDefault();
    else if (key === "h") this.session.askForHint();
    else if (!question) {
      if (!onButton && (key === " " || key === "Enter")) this.flip();
    } else if (question.choices) {
      if (key.startsWith("Arrow")) point(key);
    } else if (key === "Backspace" || /^\p{Nd}$/u.test(key) || `${question.symbols ?? ""}.`.includes(key)) {
      event.preventDefault();
      if (onButton) target.blur();
      this.#type(key);
    } else if (key === "Enter" && !onButton) this.#send();
  }

  /** @param {View} view */
  draw(view) {
    const { question, hint } = this.session;
    const atWar = view.outcome?.type === "war";
    const padded = question && !question.choices;
    return h(
      `main.table.${padded ? "padded" : ""}.${atWar ? "at-war" : ""}`,
      { "data-key": "table" },
      h(
        "div.board",
        {},
        h("p.banner", {}, this.#banner(view)),
        felt(this, view),
        hint?.rows && picture(hint),
      ),
      h(
        "div.panel",
        {},
        h("p.news", {}, this.#news(view)),
        question ? this.#question(question) : this.#between(view),
        h("p.adult", {}, hint && `Say: “${hint.adult}”`),
      ),
    );
  }

  /** @param {View} view */
  #banner(view) {
    if (view.outcome?.type === "war") return h("strong", {}, "WAR!");
    const onTable = view.outcome ? 0 : (view.reveal?.cards.flat().length ?? 0);
    return view.pot > onTable ? `${view.pot} cards in the pot` : "";
  }

  /** @param {View} view */
  #news(view) {
    const { hint, feedback, ranShort } = this.session;
    if (hint) return hint.text;
    if (this.cleared) return "";
    const taken = view.outcome?.type === "taken" && takenSentence(view, view.outcome);
    const said = feedback && `${feedback.right ? "✓ " : ""}${feedback.text}`;
    return [said, ranShort !== null && shortSentence(view, ranShort), taken].filter(Boolean).join(" ");
  }

  /** @param {Question} question */
  #question(question) {
    const { session } = this;
    const help = question.kind !== "race" && tool("?", "Help me", () => session.askForHint());
    const war = question.choices?.find((choice) => choice.seat === null);
    if (!war) return [h("p.ask", {}, question.text), this.#numberPad(question, help)];
    const same = tool("=", "The same: war!", () => session.answer(war.text));
    same.classList.add("choice", "same");
    same.classList.toggle("shown", session.hint?.answer === war.text);
    const count = tool("1 2 3", "Count", () => {
      this.counting = !this.counting;
      this.counter.clear();
    });
    count.setAttribute("aria-pressed", String(this.counting));
    return [h("p.ask", {}, question.text), h("div.tools", {}, count, same, help)];
  }

  /** @type {(question: Question, help: Element | false) => Element} */
  #numberPad(question, help) {
    const key = (/** @type {string} */ text) => button(text, () => this.#type(text));
    return h(
      "div.pad",
      {},
      h("output", { "aria-label": "Your answer" }, this.typed),
      [..."1234567890", ...(question.symbols ?? "")].map(key),
      h("button", { "aria-label": "Rub out", onclick: () => this.#type("Backspace") }, "←"),
      h("button.go", { "aria-label": "Answer", onclick: () => this.#send() }, "✓"),
      help,
    );
  }

  /** @param {View} view */
  #between(view) {
    const { session } = this;
    const away = view.seats.flatMap((seat, at) => (seat.presence === "away" && !seat.out ? [at] : []));
    const others = session.othersAwaited;
    const standIn = () => session.send({ type: "stand_in" });
    const moveOn = () => session.send({ type: "move_on", step: view.turn.step });
    let waiting = others.length ? `Waiting for ${namesOf(view, others)}…` : "";
    if (away.length) waiting = `Waiting for ${namesOf(view, away)} to come back…`;
    if (this.pacer.cardsDown) waiting = ["1…", "2…", "3…"].slice(0, this.pacer.cardsDown).join(" ");
    return h(
      "div.tools",
      {},
      session.mayFlip
        ? h("button.flip", { "data-key": "flip", onclick: () => this.flip() }, cardBack(), "Flip!")
        : h("p.ask", {}, waiting),
      away.length > 0 && session.seat !== null && button("Let the computer stand in", standIn),
      !away.length && session.mayMoveOn && button("Move on", moveOn),
    );
  }
}

/** A button with a sign that a child who cannot read can learn, and words beneath it. */
function tool(/** @type {string} */ sign, /** @type {string} */ label, /** @type {() => void} */ onclick) {
  return h("button.tool", { onclick, "data-key": label }, h("b", { "aria-hidden": "true" }, sign), label);
}

/** @param {string} arrow */
function point(arrow) {
  const hands = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".hand .choice"))];
  const at = hands.findIndex((hand) => hand.matches(":focus"));
  const step = arrow === "ArrowRight" ? 1 : -1;
  const next = at < 0 ? hands.at(step > 0 ? -1 : 0) : hands[at + step];
  (arrow === "ArrowDown"
    ? /** @type {HTMLElement | null} */ (document.querySelector(".same"))
    : next
  )?.focus();
}
