// Building elements, and updating the page in place so that focus, typing and a tap under way survive.
// Strings only ever become text nodes, so a name can never be markup.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>} Props */

const SVG_TAGS = new Set(["svg", "g", "path", "rect", "circle", "text"]);
const HANDLERS = ["onclick", "onsubmit"];

/**
 * @param {string} spec a tag and its classes, as in "button.big"
 * @param {Props} props an element whose `data-key` changes is replaced, which restarts its animation
 * @param {(Child | Child[])[]} children
 */
export function h(spec, props = {}, ...children) {
  const [tag, ...classes] = spec.split(".").filter(Boolean);
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  if (classes.length) element.setAttribute("class", classes.join(" "));
  if (tag === "button") element.setAttribute("type", "button");
  for (const [name, value] of Object.entries(props)) {
    if (typeof value === "function") Reflect.set(element, name, value);
    // The page's policy forbids style attributes, but not styles set from a script.
    else if (name === "style") element.style.cssText = String(value);
    else if (value !== false && value != null)
      element.setAttribute(name, value === true ? "" : String(value));
  }
  for (const child of children.flat()) {
    if (child !== false && child != null) element.append(child instanceof Node ? child : String(child));
  }
  return element;
}

/**
 * @param {string} label
 * @param {() => void} onclick
 */
export function button(label, onclick, classes = "") {
  return h(`button.${classes}`, { onclick }, label);
}

/**
 * Make the children of `parent` look like `wanted`.
 * @param {Element} parent
 * @param {Node[]} wanted
 */
export function patch(parent, wanted) {
  wanted.forEach((node, at) => {
    const old = parent.childNodes[at];
    if (!old) parent.append(node);
    else if (old instanceof Element && node instanceof Element && alike(old, node)) update(old, node);
    else if (!(old instanceof Text && old.isEqualNode(node))) old.replaceWith(node);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}

/** @type {(a: Element, b: Element) => boolean} */
const alike = (a, b) => a.tagName === b.tagName && a.getAttribute("data-key") === b.getAttribute("data-key");

/** @type {(old: Element, fresh: Element) => void} */
function update(old, fresh) {
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) === value) continue;
    if (name === "style") /** @type {HTMLElement} */ (old).style.cssText = value;
    else old.setAttribute(name, value);
  }
  for (const name of HANDLERS) Reflect.set(old, name, Reflect.get(fresh, name));
  patch(old, [...fresh.childNodes]);
}
