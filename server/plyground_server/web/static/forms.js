// Fields, forms and dialogs.

import { button, closeButton, h } from "./dom.js";
import { sentence } from "./wording.js";

export function field(label, control, help) {
  return h("label.field", h("span", label), control, help && h("small", help));
}

export function tick(label, checked) {
  const input = h("input", { type: "checkbox", checked });
  return { input, element: h("label.tick", input, label) };
}

/** A select among `[label, value]` pairs, whose values may be any JSON. Read it with `chosen`. */
export function select(pairs, value) {
  const wanted = JSON.stringify(value);
  const options = pairs.map(([label, each]) => {
    const json = JSON.stringify(each);
    return h("option", { value: json, selected: json === wanted }, label);
  });
  return h("select", options);
}

export const chosen = (control) => JSON.parse(control.value);

/** A form that runs `submit` once at a time, and shows what it throws. Nothing typed is lost. */
export function form(submit, ...children) {
  const problem = h("p.problem", { role: "alert" });
  const element = h("form.stack", children, problem);
  element.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (element.ariaBusy) return;
    element.ariaBusy = "true";
    problem.textContent = "";
    try {
      await submit();
    } catch (error) {
      problem.textContent = sentence(error.message);
      problem.scrollIntoView({ block: "nearest" });
    }
    element.ariaBusy = null;
  });
  // The browser cannot point at a bad value that is folded away.
  element.addEventListener(
    "invalid",
    ({ target }) => target.closest("details")?.setAttribute("open", ""),
    true,
  );
  return element;
}

/** Opens a modal dialog, which leaves the page when it is closed. */
export function dialog(title, ...children) {
  const close = closeButton("Close", () => element.close());
  const body = h("div.stack", h("div.spread", h("h2", title), close), children);
  const element = h("dialog", { "aria-label": title, onclose: () => element.remove() }, body);
  element.addEventListener("pointerdown", ({ target }) => target === element && element.close());
  document.body.append(element);
  element.showModal();
  return element;
}

/** Asks before something that cannot be undone. */
export function confirmFirst(question, detail, yes, act) {
  const agree = () => {
    asking.close();
    act();
  };
  const answers = [button("Cancel", () => asking.close()), button(yes, agree, "danger")];
  const asking = dialog(question, detail && h("p", detail), h("div.buttons", answers));
}
