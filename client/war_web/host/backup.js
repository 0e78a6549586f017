// Fetching a copy of the records, part by part, and saving it.

/** @import {Command, Message} from "../session/types.js" */
import { h } from "../kit/dom.js";
import { download } from "../kit/download.js";
import { phrase } from "../kit/phrases.js";

export class Backup {
  /** What has come so far, while one is on its way. @type {Uint8Array<ArrayBuffer>[] | null} */
  #parts = null;

  /** @param {(command: Command) => void} send */
  constructor(send) {
    this.send = send;
  }

  giveUp() {
    this.#parts = null;
  }

  /** @param {Message} message */
  noticed(message) {
    if (message.type === "refusal" || (message.type === "notice" && !message.lasting)) this.giveUp();
    if (message.type !== "backup" || !this.#parts) return;
    // A part of one that was given up may still arrive.
    if (message.start !== this.#parts.reduce((sum, { length }) => sum + length, 0)) return;
    const part = Uint8Array.from(atob(message.data), (byte) => byte.charCodeAt(0));
    const start = message.start + part.length;
    this.#parts.push(part);
    if (start < message.size) return this.send({ type: "get_backup", start });
    download(`war-${new Date().toISOString().slice(0, 10)}.db`, new Blob(this.#parts));
    this.#parts = null;
  }

  draw() {
    const onclick = () => {
      this.#parts = [];
      this.send({ type: "get_backup" });
    };
    const label = this.#parts ? phrase("Working…") : phrase("Download a backup");
    return h("button", { onclick, disabled: this.#parts !== null }, label);
  }
}
