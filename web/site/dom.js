/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | Function>} Attributes */

/**
 * Strings become text nodes, so nothing a player types is ever parsed as markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
  return fill(setAttributes(document.createElement(tag), attributes), ...children);
}

/** @param {string} tag @param {Attributes} attributes @param {Child[]} children */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(setAttributes(element, attributes), ...children);
}

/** @template {Element} E @param {E} element @param {Attributes} attributes */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    } else if (value == null || (value === false && !name.startsWith("aria-"))) {
      element.removeAttribute(name);
    } else {
      element.setAttribute(name, String(value));
    }
  }
  return element;
}

/** @template {Element} E @param {E} parent @param {Child[]} children */
export function fill(parent, ...children) {
  parent.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
  return parent;
}

/**
 * Like `fill`, but children that stay keep their focus and their running animations.
 * @param {Element} parent @param {Element[]} children
 */
export function arrange(parent, children) {
  const focused = document.activeElement;
  for (const child of [...parent.children]) {
    if (!children.includes(child)) child.remove();
  }
  children.forEach((child, place) => {
    while (parent.children[place] !== child) {
      const occupant = parent.children[place];
      if (child.parentNode === parent && child.contains(focused)) parent.append(occupant);
      else parent.insertBefore(child, occupant ?? null);
    }
  });
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Rebuild an element's children only if the data behind them has changed.
 * @param {Element} parent @param {unknown} data @param {() => Child[]} build
 */
export function refill(parent, data, build) {
  const signature = JSON.stringify(data);
  if (drawnFrom.get(parent) === signature) return;
  drawnFrom.set(parent, signature);
  fill(parent, ...build());
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} name */
export function icon(name) {
  const drawing = svg("use", { href: `art/icons.svg#${name}` });
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, drawing);
}

/** @param {string} name @param {string} label @param {() => void} onclick */
export function iconButton(name, label, onclick) {
  const attributes = { class: `icon-button for-${name}`, "aria-label": label, title: label };
  return el("button", { ...attributes, type: "button", onclick }, icon(name));
}
