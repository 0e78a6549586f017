// All that the teacher's page knows, built from the server's messages.

/** @import * as War from "../session/types.js" */

export class Desk {
  /** @type {War.Welcome | null} */
  welcome = null;
  /** @type {War.Room | null} */
  room = null;
  /** @type {War.School | null} */
  school = null;
  /** @type {War.Invitation | null} */
  invitation = null;
  /** @type {War.ListRead | null} */
  list = null;
  /** @type {War.Enrolment | null} */
  enrolment = null;
  /** @type {War.Glance | null} */
  glance = null;
  /** @type {War.Document | null} */
  document = null;
  /** Teachers project, so how pupils are doing shows only on request. */
  details = false;

  /** @param {(command: War.Command) => void} send */
  constructor(send) {
    this.send = send;
  }

  /** @param {War.Message} message */
  apply(message) {
    if (message.type === "room" && message.class_id !== this.room?.class_id) this.details = false;
    if (message.type === "moved" && this.welcome)
      Object.assign(this.welcome, { address: message.address, url: message.url });
    else if (message.type === "list_read") this.list = message;
    else if (KEPT.includes(message.type)) Reflect.set(this, message.type, message);
  }

  get classId() {
    return this.room?.class_id ?? 0;
  }

  /** Whether the class that is open has a list, rather than typed names. */
  get hasList() {
    return this.school?.classes.find(({ id }) => id === this.classId)?.pupils != null;
  }

  /** A handler that sends a command, after asking if it cannot be taken back. */
  sending(/** @type {War.Command} */ command, question = "") {
    return () => (!question || confirm(question)) && this.send(command);
  }
}

const KEPT = ["welcome", "room", "school", "invitation", "enrolment", "glance", "document"];
