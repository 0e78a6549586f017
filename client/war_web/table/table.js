// A match in progress: what our player can do now, by touch or by keyboard.

/** @import {Pacer} from "../session/pacer.js" */
/** @import {Session} from "../session/session.js" */
/** @import {Message, Question, TableView} from "../session/types.js" */
import { cardBack } from "./cards.js";
import { button, h } from "../kit/dom.js";
import { felt } from "./felt.js";
import { Counter, picture } from "./hints.js";
import { namesOf, shortSentence, takenSentence } from "../kit/words.js";

const MAX_TYPED = 24;
// A tall picture stands beside the hand that it is about.
const MAX_ROWS_BENEATH = 3;

export class Table {
  typed = "";
  /** While this is on, touching a card counts its pips instead of choosing it. */
  counting = false;
  /** Whether the answer in hand was typed, rather than filled in by a hint. */
  #typedByHand = false;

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
    if (["feedback", "turn", "ready", "snapshot", "hint"].includes(message.type)) {
      if (message.type === "ready" && message.seat !== this.session.seat) return;
      this.counter.clear();
      this.typed = "";
      this.counting = this.#typedByHand = false;
    }
    if (message.type === "refusal" && message.code === "not_an_answer") this.typed = "";
    if (message.type === "hint") {
      this.counter.follow(message);
      this.counting = Boolean(message.counts);
      // Whatever had the focus would take the Enter that is meant for the answer.
      if (message.answer && document.activeElement instanceof HTMLElement) document.activeElement.blur();
      // The last hint fills the answer in, so that a child who cannot read is never stuck.
      this.typed = message.answer ?? "";
    }
  }

  /** @param {string} key */
  #type(key) {
    this.typed = key === "Backspace" ? this.typed.slice(0, -1) : (this.typed + key).slice(0, MAX_TYPED);
    this.#typedByHand = true;
  }

  #send() {
    if (this.typed) this.session.answer(this.typed);
  }

  /** @type {(event: KeyboardEvent, tooSoon: boolean) => void} */
  pressed(event, tooSoon) {
    const { key, target } = event;
    const { question } = this.session;
    const onButton = target instanceof HTMLButtonElement;
    // AltGr, which types symbols on many keyboards, reports itself as Ctrl and Alt.
    if (key === "Tab" || event.metaKey || event.ctrlKey !== event.altKey) return;
    const isTap = ["Enter", " ", "h", "="].includes(key) && !this.#typedByHand;
    if (event.repeat || this.pacer.skip() || (isTap && tooSoon)) event.preventDefault();
    else if (key === "h") this.session.askForHint();
    else if (onButton && (key === "Enter" || key === " ")) return;
    else if (!question) {
      if (key === " " || key === "Enter") this.session.flip();
    } else if (key === "Enter") this.#send();
    else if (question.choices) {
      if (key.startsWith("Arrow")) point(key);
      else if (key === "=") this.session.answer(question.choices[question.choices.length - 1].text);
    } else if (key === "Backspace" || (key.length === 1 && (this.typed + key).trim())) {
      // Nothing is dropped: without its x and =, 3x4=12 would be judged as 3412.
      event.preventDefault();
      if (onButton) target.blur();
      this.#type(key);
    }
  }

  /** @param {TableView} view */
  draw(view) {
    const { question, hint } = this.session;
    const atWar = view.outcome?.type === "war";
    const padded = question && !question.choices;
    const shown = hint ?? question;
    const beside = padded && (hint?.rows?.length ?? 0) > MAX_ROWS_BENEATH;
    return h(
      `main.table.${padded ? "padded" : ""}.${atWar ? "at-war" : ""}`,
      { "data-key": "table" },
      h(
        "div.board",
        {},
        h("p.banner", {}, this.#banner(view)),
        h(
          beside ? "div.scene.beside" : "div.scene",
          {},
          felt(this, view),
          shown?.rows && picture(shown, this.counter),
        ),
      ),
      h(
        "div.panel",
        {},
        h("p.news", {}, this.#news(view)),
        question ? this.#question(view, question) : this.#between(view),
        h("p.adult", {}, hint && `Say: “${hint.adult}”`),
      ),
    );
  }

  /** @param {TableView} view */
  #banner(view) {
    if (view.outcome?.type === "war") return h("strong", {}, "WAR!");
    const onTable = view.outcome ? 0 : (view.reveal?.cards.flat().length ?? 0);
    return view.pot > onTable ? `${view.pot} cards in the pot` : "";
  }

  /** @param {TableView} view */
  #news(view) {
    const { hint, feedback, ranShort } = this.session;
    if (hint) return [feedback?.text, hint.text].filter(Boolean).join(" ");
    if (this.cleared && !(view.outcome?.type === "taken" && view.outcome.solution)) return "";
    const taken = view.outcome?.type === "taken" && takenSentence(view, view.outcome);
    const said = feedback && `${feedback.right ? "✓ " : ""}${feedback.text}`;
    return [said, ranShort !== null && shortSentence(view, ranShort), taken].filter(Boolean).join(" ");
  }

  /** @type {(view: TableView, question: Question) => Element[]} */
  #question(view, question) {
    const { session } = this;
    const help = question.kind !== "race" && tool("?", "Help me", () => session.askForHint());
    const asked = question.fact
      ? question.text.replace(/^What is (.*)\?/, "$1 = ?").replace("x", "×")
      : question.text;
    const war = question.choices?.find((choice) => choice.seat === null);
    if (!war) return [h(question.fact ? "p.ask.fact" : "p.ask", {}, asked), this.#numberPad(question, help)];
    const same = tool("=", "The same: war!", () => session.answer(war.text));
    same.classList.add("choice", "same");
    same.classList.toggle("shown", session.hint?.answer === war.text);
    // Where pips do not add up to the score, only the first hint knows how to count.
    const count = tool("1 2 3", "Count", () => {
      this.counting = !this.counting;
      this.counter.clear();
    });
    count.setAttribute("aria-pressed", String(this.counting));
    return [h("p.ask", {}, question.text), h("div.tools", {}, view.pips_add_up && count, same, help)];
  }

  /** @type {(question: Question, help: Element | false) => Element} */
  #numberPad(question, help) {
    const key = (/** @type {string} */ text) => button(text, () => this.#type(text));
    const symbols = question.symbols ?? "";
    const rubOut = h("button", { "aria-label": "Rub out", onclick: () => this.#type("Backspace") }, "←");
    const send = h("button.go", { "aria-label": "Answer", onclick: () => this.#send() }, "✓");
    return h(
      "div.pad",
      {},
      h("div.line", {}, help, h("output", { "aria-label": "Your answer" }, this.typed), rubOut, send),
      h("div.line", {}, [..."12345", ...symbols.slice(0, 1)].map(key)),
      h("div.line", {}, [..."67890", ...symbols.slice(1)].map(key)),
    );
  }

  /** @param {TableView} view */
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
        ? h("button.flip", { "data-key": "flip", onclick: () => session.flip() }, cardBack(), "Flip!")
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
  const hands = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".place .choice"))];
  const at = hands.findIndex((hand) => hand.matches(":focus"));
  const step = arrow === "ArrowRight" ? 1 : -1;
  const next = at < 0 ? hands[step > 0 ? hands.length - 1 : 0] : hands[at + step];
  (arrow === "ArrowDown"
    ? /** @type {HTMLElement | null} */ (document.querySelector(".same"))
    : next
  )?.focus();
}
