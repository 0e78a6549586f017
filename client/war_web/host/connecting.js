// "The tablets cannot connect": whether any has, and what to try, the likeliest cause first.

/** @import {Child} from "../kit/dom.js" */
/** @import {HostView, Welcome} from "../session/types.js" */
import { h } from "../kit/dom.js";
import { marked, phrase } from "../kit/phrases.js";
import { row } from "../teacher/fields.js";

/** @param {string} text */
const typed = (text) => h("code", { dir: "ltr" }, text);
/** @param {Child | Child[]} words */
const paragraph = (words) => h("p", {}, words);

/** @type {(system: HostView["system"], port: string) => (Child | Child[])[]} */
function firewallSteps(system, port) {
  if (system === "mac")
    return [
      phrase("Open System Settings, Network, Firewall, Options. Allow incoming connections for Python."),
    ];
  if (system === "linux") {
    const commands = {
      ufw: typed(`sudo ufw allow ${port}/tcp`),
      firewalld: typed(`sudo firewall-cmd --add-port=${port}/tcp`),
    };
    return [marked("In a terminal, run {ufw} or, on Fedora, {firewalld}", commands)];
  }
  return [
    phrase("If Windows is asking whether Python may use the network, choose Allow."),
    phrase(
      "Otherwise search the Start menu for “Allow an app through Windows Firewall”. Choose Change settings, and tick Python under both Private and Public.",
    ),
    phrase(
      "At home, also open Settings, Network & internet, then your Wi-Fi, and make it a Private network.",
    ),
    phrase(
      "If you are asked for an administrator's password that you do not have, ask whoever looks after this computer, or run War on another.",
    ),
  ];
}

/** @type {(view: HostView, inUse: string, useAddress: (address: string) => void) => Child[]} */
function addressSteps({ addresses }, inUse, useAddress) {
  const choices = addresses.map(({ address, network }) =>
    h(
      "button",
      { "data-key": address, "aria-pressed": String(address === inUse), onclick: () => useAddress(address) },
      typed(address),
      h("small", {}, network),
    ),
  );
  return [
    paragraph(phrase("Switch off any VPN, here and on the tablet.")),
    choices.length > 1 &&
      paragraph(phrase("This computer has several addresses. Choose another, and scan the code again:")),
    choices.length > 1 && row(choices),
  ];
}

/** @type {(view: HostView, welcome: Welcome, useAddress: (address: string) => void) => Element} */
function causes(view, { address, url }, useAddress) {
  /** @type {(title: string, ...steps: (Child | Child[])[]) => Element} */
  const cause = (title, ...steps) => h("li", {}, h("h3", {}, title), ...steps);
  return h(
    "ol.causes",
    {},
    cause(
      phrase("This computer's firewall"),
      firewallSteps(view.system, new URL(url).port || "80").map(paragraph),
    ),
    cause(
      phrase("A Wi-Fi that keeps devices apart"),
      paragraph(
        phrase(
          "Both must be on the same Wi-Fi, with the tablet's mobile data off. Guest and school networks often keep devices apart: use the main one, or ask for this computer to be reachable.",
        ),
      ),
    ),
    cause(phrase("A VPN, or the wrong address"), addressSteps(view, address, useAddress)),
    cause(
      phrase("A browser that insists on https"),
      paragraph(
        marked(
          "Type all of {url}, with http and not https. If the browser warns that it is not secure, choose to continue.",
          { url: typed(url) },
        ),
      ),
    ),
    cause(
      phrase("The way round: a phone's hotspot"),
      paragraph(
        phrase(
          "Switch on a phone's hotspot, and join it with this computer and the tablets. The address above then changes by itself. War uses no mobile data.",
        ),
      ),
    ),
  );
}

/** @type {(view: HostView, welcome: Welcome, useAddress: (address: string) => void) => Element} */
export function connecting(view, welcome, useAddress) {
  const isAlone = /^(127\.|\[::1\])/.test(welcome.address);
  const steps = causes(view, welcome, useAddress);
  return h(
    view.is_reached ? "section.reach.reached" : "section.reach",
    { "data-key": "reach" },
    h(
      "h2",
      { "aria-live": "polite" },
      view.is_reached
        ? phrase("✓ Other devices can reach War")
        : phrase("No other device has reached War yet"),
    ),
    isAlone &&
      paragraph(
        h(
          "b",
          {},
          phrase("This computer is on no network, or War was started for it alone. Join a Wi-Fi first."),
        ),
      ),
    view.is_reached
      ? h("details", {}, h("summary", {}, phrase("If one of them cannot connect")), steps)
      : [
          paragraph(
            phrase(
              "Try a tablet now: this turns green when it arrives. If it cannot connect, try these in order.",
            ),
          ),
          steps,
        ],
  );
}
