// The host's page: how to join, who is here, a backup and Stop.

/** @import {HostView, Message, Welcome} from "../session/types.js" */
import { askFirst, dialog, dismissDialog, holdFocusInDialog } from "../kit/dialog.js";
import { button, h, patch } from "../kit/dom.js";
import { chooseForTheDevice } from "../kit/language.js";
import { joined, phrase, plural } from "../kit/phrases.js";
import { Slips } from "../kit/slips.js";
import { languageList, settingsButton } from "../pages/settings.js";
import { Link } from "../session/link.js";
import { Door } from "../teacher/door.js";
import { row, section } from "../teacher/fields.js";
import { Backup } from "./backup.js";
import { connecting } from "./connecting.js";

const root = /** @type {HTMLElement} */ (document.getElementById("app"));
const slips = new Slips(root);
/** @type {Link} */
const link = new Link({
  greeting: () => [{ ...door.hello(), hosting: true, class_id: 0 }],
  received(batch) {
    batch.forEach(deliver);
    draw();
  },
  lost() {
    [isOnline, notice] = [false, ""];
    backup.giveUp();
    draw();
  },
});
const door = new Door(link);
const backup = new Backup((command) => link.send(command));

/** @type {Welcome | null} */
let welcome = null;
/** @type {HostView | null} */
let view = null;
let [isOnline, wasStopped, showsLanguages, notice] = [false, false, false, ""];

/** @param {Message} message */
function deliver(message) {
  door.noticed(message);
  backup.noticed(message);
  if (message.type === "welcome") [welcome, isOnline, wasStopped, notice] = [message, true, false, ""];
  else if (message.type === "moved" && welcome)
    welcome = { ...welcome, address: message.address, url: message.url };
  else if (message.type === "host") view = message;
  else if (message.type === "notice" || message.type === "refusal") notice = door.refusal ? "" : message.text;
}

/** @param {Welcome} welcome */
function invitation({ address, url }) {
  const elsewhere = (/** @type {string} */ href, /** @type {string} */ label) =>
    h("a.button", { href, target: "_blank" }, label);
  return h(
    "section.join",
    { "data-key": "join" },
    h("img", { src: `qr.svg?${encodeURIComponent(address)}`, alt: phrase("QR code for {url}", { url }) }),
    h(
      "div",
      {},
      h("h2", {}, phrase("On each tablet or phone, scan the code, or open:")),
      h("p.address", {}, h("bdi", {}, url)),
      row(elsewhere(".", phrase("Play on this computer")), elsewhere("teach", phrase("Grown-ups"))),
    ),
  );
}

/** @param {HostView} view */
function visitors({ visitors: listed, connected }) {
  const rows = listed.map(({ device, address, doing }) =>
    h(
      "li",
      {},
      h("bdi", {}, doing),
      h("small", {}, joined([device, address ?? phrase("this computer")], " · ")),
    ),
  );
  const title = plural("{count} screen is connected", "{count} screens are connected", connected);
  return h("section", { "data-key": "visitors" }, h("h2", {}, title), h("ul.pupils", {}, rows));
}

function backupAndStop() {
  const stop = () => {
    wasStopped = true;
    link.send({ type: "stop_server" });
  };
  const question = phrase("Stop War for everyone? Matches and records are kept.");
  return h(
    "section",
    { "data-key": "end" },
    row(
      backup.draw(),
      button(phrase("Stop War"), () => askFirst(question, phrase("Stop War"), stop)),
    ),
    h(
      "p",
      {},
      phrase("Closing this page does not stop War. A backup has every child's records, so keep it safe."),
    ),
  );
}

function content() {
  if (showsLanguages) return [section(phrase("Language"), languageList(chooseForTheDevice))];
  if (door.refusal) return [door.draw()];
  if (!(welcome && view)) return [section(phrase("Connecting…"))];
  if (!(isOnline || wasStopped)) return [section(phrase("The connection is lost. Trying again…"))];
  if (!isOnline)
    return [
      section(phrase("War has stopped"), h("p", {}, phrase("Nothing is lost. Start it again to go on."))),
    ];
  const useAddress = (/** @type {string} */ address) => link.send({ type: "use_address", address });
  return [invitation(welcome), backupAndStop(), connecting(view, welcome, useAddress), visitors(view)];
}

function draw() {
  const hide = button(phrase("OK"), () => (notice = ""));
  patch(root, [
    h(
      "header",
      {},
      h("h1", {}, "War"),
      settingsButton(() => (showsLanguages = !showsLanguages)),
    ),
    h("main.desk", {}, content()),
    h(
      "div.tray",
      { role: "status", "data-key": "tray" },
      notice !== "" && row(h("p", {}, h("b", {}, notice)), hide),
    ),
    dialog(),
  ]);
  holdFocusInDialog();
  slips.notice("host");
}

// A handler only changes state. Whatever it was, the page is drawn afterwards.
for (const event of ["click", "submit", "keydown"]) addEventListener(event, () => setTimeout(draw));
addEventListener("keydown", ({ key }) => key === "Escape" && dismissDialog());
draw();
link.start();
