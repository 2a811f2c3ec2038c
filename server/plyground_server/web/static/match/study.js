// A match's stored analysis, and the graph of how it went.

import { h, s, setAttributes } from "../dom.js";
import { capital, seatName } from "../wording.js";
import { WIN, readThought } from "./mind.js";
import { SIGNS } from "./moves.js";

const percent = (share) => `${Math.round(100 * Math.min(1, Math.max(0, share)))}%`;

/** The verdicts by move number, less any that does not fit: a player may have sent anything. */
export function verdictsOf(analysis, steps) {
  const plies = new Set(steps.map((step) => step.own));
  const fitting = (analysis?.verdicts ?? []).filter(
    ({ ply, line }) => plies.has(ply) && line.length,
  );
  return new Map(fitting.map((each) => [each.ply, { loss: 0, chance: 0.5, ...each }]));
}

/** What was found of one move. */
export function describeVerdict({ mark, line, written = line, chance, loss }, { move }) {
  const isBest = line[0] === move;
  const title = mark ? `${capital(mark)} ${SIGNS[mark]}` : isBest ? "Best move" : "Good enough";
  const swing = [...new Set([percent(chance + loss), percent(chance)])].join(" → ");
  const [label, rest] = isBest ? ["Next", written.slice(1)] : [mark ? "Better" : "Best", written];
  return [
    h("div.spread", h("strong", { class: mark }, title), " ", h("small", swing)),
    rest.length > 0 && h("p", ` ${label}: ${rest.join(" ")}`),
  ];
}

/** How many moves of each player were marked. */
export function summarise(verdicts, { steps, record }) {
  return record.players.map((_, seat) => {
    const marks = steps
      .filter((step) => step.played.seat === seat)
      .map((step) => verdicts.get(step.own)?.mark);
    const counts = Object.entries(SIGNS).map(([mark, sign]) => {
      return h(
        "span",
        { title: capital(mark) },
        marks.filter((each) => each === mark).length,
        h("b.sign", { class: mark }, sign),
      );
    });
    return h(
      "div.spread",
      h("small.clip", seatName(record.players, seat)),
      h("span.inline", counts),
    );
  });
}

/** The analysis's winning chances or else the bots' scores, by place, from -1 to 1 for one seat. */
export function fortunes({ steps, record }, verdicts) {
  const value = ({ own, played }) => {
    if (!verdicts.size) return readThought(played.thought).score;
    return verdicts.has(own) ? 2 * verdicts.get(own).chance - 1 : undefined;
  };
  const known = steps
    .map((step, n) => ({
      at: n + 1,
      by: step.played.seat,
      value: value(step),
      mark: verdicts.get(step.own)?.mark,
    }))
    .filter((point) => Number.isFinite(point.value));
  // Of two seats, one's gain is the other's loss. Forced results stand just beyond the rest.
  const isDuel = record.players.length === 2;
  const seat = isDuel ? 0 : known[0]?.by;
  const sizes = known.map((point) => Math.abs(point.value)).filter((size) => size < WIN / 2);
  const edge = verdicts.size ? 1 : 1.25 * sizes.reduce((a, b) => Math.max(a, b), 0) || 1;
  const level = ({ value: own, by }) =>
    Math.min(1, Math.max(-1, (by === seat ? own : -own) / edge));
  const points = known
    .filter(({ by }) => isDuel || by === seat)
    .map((point) => ({ ...point, value: level(point) }));
  return { seat, points };
}

/** A click on it calls `goTo` with the nearest place. */
export class Graph {
  #cursor = s("line.cursor", { y1: 0, y2: "100%" });
  #length;

  constructor(title, points, length, goTo) {
    this.#length = length;
    const place = ({ at, value }) => [(100 * at) / length, 50 - 45 * value];
    const curve = s("polyline", { points: points.map(place).join(" ") });
    const dot = (point) =>
      s("circle", {
        class: point.mark,
        cx: `${place(point)[0]}%`,
        cy: `${place(point)[1]}%`,
        r: 3.5,
      });
    const seek = ({ clientX, buttons, type }) => {
      const { left, width } = plot.getBoundingClientRect();
      if (buttons || type === "click") goTo(Math.round((length * (clientX - left)) / width));
    };
    const plot = s(
      "svg",
      { role: "img", "aria-label": title, onclick: seek, onpointermove: seek },
      s("line", { x2: "100%", y1: "50%", y2: "50%" }),
      this.#cursor,
      s("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, curve),
      points.filter((point) => point.mark).map(dot),
    );
    this.element = h("div.graph", h("small", { "aria-hidden": "true" }, title), plot);
  }

  point(at) {
    const x = `${(100 * at) / this.#length}%`;
    setAttributes(this.#cursor, { x1: x, x2: x });
  }
}
