// Following the children at this screen into their own language, and back to the device's when they leave.

/** @import {Session} from "./session.js" */
/** @import {Message} from "./types.js" */
import { LANGUAGE, chooseForTheDevice, facts, readIn } from "../kit/language.js";
import { tab } from "../kit/memory.js";

export class Reader {
  /** Whom the server was last asked about. @type {string | null} */
  #asked = null;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
  }

  /** A language in the address is a person's choice, until the server has had its say. */
  get #isChosen() {
    return new URLSearchParams(location.search).has("lang") && tab.get("settled") !== LANGUAGE;
  }

  /** A school's tablet goes to another child next, so there the choice is the child's alone. @param {string} language */
  choose(language) {
    tab.set("settled", "");
    if (this.session.roll || this.session.lessons?.must_choose) readIn(language);
    else chooseForTheDevice(language);
  }

  /** Call after the session has taken it in. @param {Message} message */
  noticed(message) {
    const { view, roll, players, send } = this.session;
    if (message.type === "welcome") this.#asked = null;
    if (message.type === "reading") {
      tab.set("settled", message.chosen ? "" : message.language);
      if (message.language !== LANGUAGE) return readIn(message.language);
    }
    const names = roll?.you ?? players.map(({ seat }) => view?.seats[seat].name).join();
    const readers = `${names} ${players.length > 1 && view?.match}`;
    const isBorrowed = LANGUAGE !== facts.ofTheDevice && !this.#isChosen;
    if (readers === this.#asked || !(names || isBorrowed)) return;
    this.#asked = readers;
    send({
      type: "find_language",
      own: this.#isChosen ? LANGUAGE : facts.ofTheDevice,
      chosen: this.#isChosen,
    });
  }
}
