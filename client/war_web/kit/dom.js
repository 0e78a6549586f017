// Building elements, and updating the page in place so that focus, typing and a tap under way survive.
// Strings only ever become text nodes, so a name can never be markup. Their sums get real signs here.

import { withSigns } from "./signs.js";

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>} Props */

const SVG_TAGS = new Set(["svg", "g", "path", "rect", "circle", "text", "polyline"]);
// As attributes these would only say how a field starts.
const LIVE = ["value", "checked"];

/** The handlers and live values that `h` gave each element. @type {WeakMap<Element, Props>} */
const properties = new WeakMap();

/**
 * @param {string} spec a tag and its classes, as in "button.big"
 * @param {Props} props `data-key` names an element among its siblings: it keeps its focus and what was typed
 *   in it wherever it moves, and a new key makes a new element, which restarts its animation
 * @param {(Child | Child[])[]} children
 */
export function h(spec, props = {}, ...children) {
  const [tag, ...classes] = spec.split(".").filter(Boolean);
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  if (classes.length) element.setAttribute("class", classes.join(" "));
  if (tag === "button") element.setAttribute("type", "button");
  for (const child of children.flat()) {
    if (child !== false && child != null)
      element.append(child instanceof Node ? child : withSigns(String(child)));
  }
  /** @type {Props} */
  const own = {};
  for (const [name, value] of Object.entries(props)) {
    if (typeof value === "function" || LIVE.includes(name)) own[name] = value;
    // The page's policy forbids style attributes, but not styles set from a script.
    else if (name === "style") element.style.cssText = String(value);
    else if (value !== false && value != null)
      element.setAttribute(name, value === true ? "" : String(value));
  }
  properties.set(Object.assign(element, own), own);
  return element;
}

/**
 * @param {string} label
 * @param {() => void} onclick
 */
export function button(label, onclick, classes = "") {
  return h(`button.${classes}`, { onclick, "data-key": label }, label);
}

/** @param {Node} node */
const kindOf = (node) => `${node.nodeName} ${node instanceof Element ? node.getAttribute("data-key") : ""}`;

/**
 * Make the children of `parent` look like `wanted`. Those with no key are matched in order, tag by tag.
 * @param {Element} parent
 * @param {Node[]} wanted
 */
export function patch(parent, wanted) {
  /** @type {Map<string, ChildNode[]>} */
  const unused = new Map();
  for (const old of parent.childNodes) {
    const kind = kindOf(old);
    if (!unused.get(kind)?.push(old)) unused.set(kind, [old]);
  }
  const children = wanted.map((fresh) => {
    const old = unused.get(kindOf(fresh))?.shift();
    if (old instanceof Element) update(old, /** @type {Element} */ (fresh));
    else if (old && old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return old ?? fresh;
  });
  for (const old of [...unused.values()].flat()) old.remove();
  arrange(parent, children);
}

/** Moving an element takes its focus away, so the others move around the one that has it. */
function arrange(/** @type {Element} */ parent, /** @type {Node[]} */ children) {
  let place = parent.firstChild;
  for (const child of children) {
    if (child === place || child.contains(document.activeElement)) place = child.nextSibling;
    else parent.insertBefore(child, place);
  }
}

/** @type {(old: Element, fresh: Element) => void} */
function update(old, fresh) {
  // Whether a <details> is open is the reader's business.
  for (const name of old.getAttributeNames())
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) === value) continue;
    if (name === "style") /** @type {HTMLElement} */ (old).style.cssText = value;
    else old.setAttribute(name, value);
  }
  patch(old, [...fresh.childNodes]);
  const [before, now] = [properties.get(old) ?? {}, properties.get(fresh) ?? {}];
  for (const name of Object.keys({ ...before, ...now })) {
    const beingEdited = old === document.activeElement && now[name] === before[name];
    if (!beingEdited && Reflect.get(old, name) !== now[name]) Reflect.set(old, name, now[name] ?? null);
  }
  properties.set(old, now);
}
