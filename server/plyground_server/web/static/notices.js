// Messages at the foot of the page.

import { byId, h } from "./dom.js";
import { sentence } from "./wording.js";

const SECONDS = 6;

/** Stays until the element that it returns is removed. */
export function notice(...children) {
  return byId("notices").appendChild(h("div.notice", children));
}

export function toast(text) {
  if ([...byId("notices").children].some((each) => each.textContent === text)) return;
  const shown = notice(text);
  setTimeout(() => shown.remove(), SECONDS * 1000);
}

/** One line, in place of the last such, about what a screen reader is told of elsewhere. */
export function hint(text) {
  byId("notices").querySelector(".hint")?.remove();
  const shown = h("div.notice.hint", { "aria-hidden": "true" }, h("bdi.clip", text));
  byId("notices").append(shown);
  setTimeout(() => shown.remove(), SECONDS * 1000);
}

export const complain = (error) => toast(sentence(error.message));
