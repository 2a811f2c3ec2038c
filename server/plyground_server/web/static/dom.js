// Builds elements. A string is always text here, and never markup.

const SVG = "http://www.w3.org/2000/svg";

export const byId = (id) => document.getElementById(id);

/** `h("a.button", { href: "/", onclick }, "Home")`. The attributes may be left out. */
export function h(kind, ...rest) {
  const [tag, ...classes] = kind.split(".");
  return build(document.createElement(tag), classes, rest);
}

/** Like `h`, for SVG. */
export function s(kind, ...rest) {
  const [tag, ...classes] = kind.split(".");
  return build(document.createElementNS(SVG, tag), classes, rest);
}

export function button(label, onclick, style = "") {
  return h("button", { type: "button", class: style || null, disabled: !onclick, onclick }, label);
}

/** A button that shows a 24-unit SVG path. */
export function iconButton(label, path, onclick) {
  const icon = s("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, s("path", { d: path }));
  return h(
    "button.quiet.icon",
    { type: "button", "aria-label": label, title: label, onclick },
    icon,
  );
}

export const closeButton = (label, onclick) => iconButton(label, "M6 6l12 12M18 6 6 18", onclick);

/** Replaces an element's children, and keeps the focus on the control with the same words. */
export function fill(parent, ...children) {
  const focused = parent.contains(document.activeElement) && document.activeElement;
  parent.replaceChildren(...present(children));
  if (focused && focused !== document.activeElement) {
    const alike = [...parent.querySelectorAll(focused.tagName)];
    alike.find((each) => words(each) === words(focused))?.focus({ preventScroll: true });
  }
}

const drawnFrom = new WeakMap();

/** Fills an element only when `data` has changed: a button replaced in mid-press is not clicked. */
export function refill(parent, data, draw) {
  const key = JSON.stringify(data);
  if (drawnFrom.get(parent) === key) return;
  drawnFrom.set(parent, key);
  fill(parent, draw());
}

export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined || value === false) element.removeAttribute(name);
    else if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value === true ? "" : value);
  }
}

/** Whether a key press belongs to a control, a dialog or the browser, and not to the page. */
export function isSpokenFor({ key, target, ctrlKey, altKey, metaKey }) {
  const presses = (key === " " || key === "Enter") && target.closest("a, button, input, summary");
  const types = target.closest("input:not([type=checkbox]), select, textarea, dialog");
  return Boolean(ctrlKey || altKey || metaKey || presses || types);
}

function build(element, classes, rest) {
  if (rest[0]?.constructor === Object) setAttributes(element, rest.shift());
  if (classes.length) element.classList.add(...classes);
  element.append(...present(rest));
  return element;
}

function present(children) {
  return children.flat(Infinity).filter((child) => child || child === 0);
}

function words(element) {
  return element.getAttribute("aria-label") ?? element.textContent;
}
