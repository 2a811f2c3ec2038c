// Fields for a game's options and clock.

import { h } from "./dom.js";
import { chosen, field, select, tick } from "./forms.js";
import { capital, pace, typed } from "./wording.js";

const CLOCKS = [
  null,
  [60, 0],
  [120, 1],
  [180, 2],
  [300, 0],
  [300, 3],
  [600, 0],
  [900, 10],
  [1800, 0],
];

export const clockSelect = (value, { required = false } = {}) =>
  select(
    CLOCKS.filter((each) => each || !required).map((each) => [pace(each), each]),
    value,
  );

/** `elements` to show, and `read`, which gives the options that differ from their defaults. */
export function optionFields(game, values = {}) {
  const fields = game.option_info.map((info) => ({
    info,
    ...control(info, values[info.name] ?? info.default),
  }));
  const read = () => {
    const changed = fields.filter(({ info, value }) => typed(value()) !== typed(info.default));
    return Object.fromEntries(changed.map(({ info, value }) => [info.name, value()]));
  };
  return { elements: fields.map((each) => each.element), read };
}

function control({ name, help, choices, least, most, allowed, default: usual }, value) {
  const label = capital(name.replaceAll("_", " "));
  if (typeof usual === "boolean") {
    const { input, element } = tick(help || label, value);
    return { element, value: () => input.checked };
  }
  if (choices.length) {
    const list = select(
      choices.map((each) => [typed(each), each]),
      value,
    );
    return { element: field(label, list, help), value: () => chosen(list) };
  }
  const number = typeof usual === "number" && {
    type: "number",
    min: least,
    max: most,
    step: "any",
    required: true,
  };
  const input = h("input", {
    value: value === null ? "" : typed(value),
    title: allowed,
    autocapitalize: "none",
    ...number,
  });
  const read = () => (typeof usual === "string" ? input.value : literal(input.value.trim()));
  return { element: field(label, input, help), value: read };
}

/** JSON, or else text, as on the command line. The server says what is wrong with it. */
function literal(text) {
  try {
    return JSON.parse(text.replace(/^\./, "0.") || "null");
  } catch {
    return text;
  }
}
