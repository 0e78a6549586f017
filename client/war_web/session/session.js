// All that the page knows, built from the server's messages.

/** @import * as War from "./types.js" */

const MOVE_ON_MS = 30_000;

export class Session {
  online = false;
  /** @type {War.Welcome | null} */
  welcome = null;
  /** @type {War.TableSummary[]} */
  tables = [];
  /** @type {War.Roll | null} */
  roll = null;
  /** @type {War.TableView | null} */
  view = null;
  /** Our seat, or null for a spectator. @type {number | null} */
  seat = null;
  /** @type {War.Hint | null} */
  hint = null;
  /** @type {War.Feedback | null} */
  feedback = null;
  /** Who could not fight the last war. @type {number | null} */
  ranShort = null;
  praise = "";
  /** @type {War.Progress | null} */
  progress = null;
  /** @type {War.Question | null} */
  #question = null;
  /** Sent again after a reconnection, in case it was lost. @type {War.Command | null} */
  #reply = null;
  /** @type {number | null} */
  #shownAt = null;
  #clockAt = 0;
  #turnAt = 0;

  /** @param {(command: War.Command) => void} send */
  constructor(send) {
    this.send = send;
  }

  /** @param {War.Message} message */
  apply(message) {
    switch (message.type) {
      case "welcome":
        this.welcome = message;
        this.online = true;
        if (!message.seated) this.#leaveTable();
        break;
      case "moved":
        if (this.welcome) Object.assign(this.welcome, { address: message.address, url: message.url });
        break;
      case "snapshot":
        this.#replaceView(message);
        break;
      case "left":
        this.#leaveTable();
        break;
      case "lobby":
        this.tables = message.tables;
        break;
      case "roll":
        this.roll = message;
        break;
      case "question":
        this.#question = message;
        this.#reply = null;
        break;
      case "hint":
        this.hint = message;
        break;
      case "feedback":
        this.feedback = message;
        this.#question = this.hint = this.#reply = null;
        if (message.right) this.#shownAt = null;
        break;
      case "progress":
        this.progress = message;
        break;
      case "praise":
        this.praise = message.text;
        break;
      default:
        if (this.view) this.#applyEvent(this.view, message);
    }
  }

  /** @param {War.Snapshot} snapshot */
  #replaceView({ view, yours, arrived }) {
    if (this.view?.match !== view.match || this.view.turn.step !== view.turn.step) {
      this.#leaveTable();
    }
    this.view = view;
    this.seat = yours[0] ?? null;
    this.#question = this.hint = null;
    this.#clockAt = performance.now();
    if (arrived && this.#reply) this.send(this.#reply);
  }

  /** @type {(view: War.TableView, event: War.Message) => void} */
  #applyEvent(view, event) {
    if ("piles" in event) view.piles = event.piles;
    switch (event.type) {
      case "turn":
        view.turn = event;
        this.#newTurn();
        break;
      case "ready":
        view.turn.waiting = view.turn.waiting.filter((seat) => seat !== event.seat);
        if (event.seat === this.seat) this.#question = this.hint = null;
        break;
      case "reveal":
        Object.assign(view, { reveal: event, outcome: null, pot: event.pot });
        // The next turn follows in the same frame, but the page lingers on the cards first.
        view.turn = { type: "turn", step: view.turn.step, phase: "ask", waiting: [] };
        this.feedback = this.ranShort = null;
        break;
      case "war":
        view.outcome = event;
        break;
      case "out":
        view.seats[event.seat].out = true;
        view.pot = event.pot;
        if (event.why === "short") this.ranShort = event.seat;
        break;
      case "taken":
        view.outcome = event;
        view.pot = event.by === null ? event.pot : 0;
        break;
      case "result":
        Object.assign(view, { result: event, pot: 0 });
        view.turn = { type: "turn", step: view.turn.step, phase: "over", waiting: [] };
        this.#newTurn();
        break;
      case "seat": {
        const { presence, ask, wants_stop } = event;
        Object.assign(view.seats[event.seat], { presence, ask, wants_stop });
        break;
      }
      case "clock":
        view.clock = event;
        this.#clockAt = performance.now();
        break;
    }
  }

  #leaveTable() {
    this.#newTurn();
    this.view = this.seat = this.feedback = this.ranShort = this.progress = null;
    this.praise = "";
  }

  #newTurn() {
    this.#question = this.hint = this.#reply = this.#shownAt = null;
    this.#turnAt = performance.now();
  }

  /** The open question. It stays on the screen while an answer is on its way. */
  get question() {
    return this.online ? this.#question : null;
  }

  get mayFlip() {
    const turn = !this.view?.clock.paused ? this.view?.turn : undefined;
    return this.online && !this.#reply && turn?.phase === "flip" && turn.waiting.includes(this.seat ?? -1);
  }

  /** Changes whenever the same buttons come to mean something else. */
  get scene() {
    return [this.view?.match, this.view?.turn.step, this.view?.turn.phase, this.question?.step].join();
  }

  get mayMoveOn() {
    return (
      this.seat !== null && this.othersAwaited.length > 0 && performance.now() - this.#turnAt >= MOVE_ON_MS
    );
  }

  get othersAwaited() {
    return this.view?.turn.waiting.filter((seat) => seat !== this.seat) ?? [];
  }

  get secondsLeft() {
    const clock = this.view?.clock;
    if (clock?.left == null) return null;
    return Math.max(0, clock.left - (clock.running ? (performance.now() - this.#clockAt) / 1000 : 0));
  }

  /** Thinking time runs from the frame that shows the question. */
  markShown() {
    if (this.question) this.#shownAt ??= performance.now();
  }

  flip() {
    const { seat, view } = this;
    if (this.mayFlip && seat !== null && view) this.#sendReply({ type: "flip", seat, step: view.turn.step });
  }

  /** @param {string} text */
  answer(text) {
    if (!this.question || this.#shownAt === null) return;
    const { seat, step } = this.question;
    this.#sendReply({
      type: "answer",
      seat,
      step,
      text,
      seconds: (performance.now() - this.#shownAt) / 1000,
    });
  }

  /** @param {string} name */
  askForProgress(name) {
    this.progress = null;
    this.send({ type: "show_progress", name });
  }

  askForHint() {
    if (!this.question || this.question.kind === "race") return;
    this.feedback = null;
    this.#sendReply({ type: "help", seat: this.question.seat, step: this.question.step });
  }

  /** @param {War.Command} reply */
  #sendReply(reply) {
    if (!this.#reply) this.send((this.#reply = reply));
  }

  /** @type {(game: string, choice: string) => boolean} */
  gameHas(game, choice) {
    return Boolean(this.welcome?.games.find(({ name }) => name === game)?.choices?.includes(choice));
  }
}
