// What the page adds to a scene, as further shapes. Each mark has a form of its own, so that none
// is told by colour alone.

import {
  anchor,
  centre,
  disc,
  holds,
  isThing,
  line,
  polygon,
  rect,
  text,
  trace,
} from "../scene/shapes.js";

/** With more targets than this, dots would say nothing and hide the board. */
const MOST_DOTS = 32;

const sideOf = (spot) => Math.min(spot.width, spot.height);

export function frame(spot, inset, paint) {
  const [side, gap] = [sideOf(spot), inset * sideOf(spot)];
  const box = [spot.x + gap, spot.y + gap, spot.width - 2 * gap, spot.height - 2 * gap];
  return rect(...box, { radius: 0.1 * side, weight: 0.05 * side, ...paint });
}

export function* picksAndFlags({ picked, flags, spots, anyOrder }) {
  for (const spot of picked.map((name) => spots.get(name))) {
    yield* anyOrder ? ticked(spot) : [frame(spot, 0.03, { stroke: "accent" })];
  }
  for (const name of flags) if (spots.has(name)) yield* flag(spots.get(name));
}

/** A corner on each piece that can move, a ring round one that can be hit, and dots. */
export function* targets(entry) {
  const { scene, picked } = entry;
  const names = [...entry.targets].filter((name) => !scene.flaggable.includes(name));
  if (entry.anyOrder || names.length > MOST_DOTS) return;
  const movable = picked.length ? new Set() : entry.starts;
  const things = scene.shapes.filter((shape) => shape.id && isThing(shape)).map(anchor);
  for (const spot of names.map((name) => entry.spots.get(name))) {
    const [[x, y], side, right] = [centre(spot), sideOf(spot), spot.x + spot.width];
    if (movable.has(spot.name)) {
      const corner = [
        [right, spot.y],
        [right, spot.y + 0.2 * side],
        [right - 0.2 * side, spot.y],
      ];
      yield polygon(corner, { fill: "accent", opacity: 0.85 });
    } else if (!picked.includes(spot.name) && things.some((point) => holds(spot, point))) {
      yield disc(x, y, 0.44 * side, { stroke: "accent", weight: 0.07 * side });
    } else if (picked.length) {
      yield disc(x, y, 0.14 * side, { fill: "accent", stroke: "white", weight: 0.025 * side });
    } else {
      yield disc(x, y, Math.min(0.11 * side, scene.width / 70), { fill: "ink", opacity: 0.4 });
    }
  }
}

/** Brackets, light on dark, which show on any board. */
export function* cursor(spot) {
  const side = sideOf(spot);
  const ends = (from, length) => [
    [from + 0.05 * side, 0.24 * side],
    [from + length - 0.05 * side, -0.24 * side],
  ];
  for (const [colour, weight] of [
    ["black", 0.1],
    ["white", 0.05],
  ]) {
    for (const [x, dx] of ends(spot.x, spot.width)) {
      for (const [y, dy] of ends(spot.y, spot.height)) {
        yield line(
          [
            [x + dx, y],
            [x, y],
            [x, y + dy],
          ],
          colour,
          weight * side,
        );
      }
    }
  }
}

/** Lines through a small spot, which show round the finger that hides it. */
export function* crosshair(spot, { width, height }) {
  const [[x, y], side] = [centre(spot), sideOf(spot)];
  yield line(
    [
      [0, y],
      [width, y],
    ],
    "accent",
    0.12 * side,
    { opacity: 0.7 },
  );
  yield line(
    [
      [x, 0],
      [x, height],
    ],
    "accent",
    0.12 * side,
    { opacity: 0.7 },
  );
  yield disc(x, y, 0.45 * side, { fill: "accent", stroke: "white", weight: 0.08 * side });
}

/** For a game that does not mark it itself. Frames round a selection would look like picks. */
export function lastMove(scene, move) {
  if (!move || move.includes("+") || scene.shapes.some((shape) => shape.fill === "last")) return [];
  return trace(scene, move).map((spot) => frame(spot, 0.02, { stroke: "last" }));
}

/** Each idea is `{ move, label, strong }`: an arrow if it goes somewhere, or else a ring or frames. */
export function* ideas(scene, shown) {
  const labels = new Map();
  for (const idea of [...shown].sort((a, b) => a.strong - b.strong)) {
    const [spots, opacity] = [trace(scene, idea.move), idea.strong ? 0.9 : 0.5];
    const end = spots.at(-1);
    if (idea.path) yield* way(scene, idea.path);
    if (!end) continue;
    if (spots.length === 1) yield* ring(end, idea);
    else if (idea.move.includes("+"))
      yield* spots.map((spot) => frame(spot, -0.03, { stroke: "accent", opacity }));
    else yield* arrow(spots, idea, opacity);
    if (idea.label && (idea.strong || !labels.has(end))) labels.set(end, idea);
  }
  for (const [spot, idea] of labels) yield* label(spot, idea);
}

/** Dots, which show the pace too, and a ring at the end. */
function* way({ origin: [left, top] = [0, 0], width, height }, path) {
  const [points, size] = [path.map(([x, y]) => [x - left, y - top]), Math.min(width, height) / 150];
  for (const point of points.slice(0, -1))
    yield disc(...point, size, { fill: "accent", stroke: "white", weight: size / 3 });
  yield disc(...points.at(-1), 2.5 * size, { stroke: "accent", weight: size });
}

function* ticked(spot) {
  const side = sideOf(spot);
  const [x, y] = [spot.x + spot.width - 0.1 * side, spot.y + 0.1 * side];
  const tick = [
    [-0.06, 0],
    [-0.015, 0.05],
    [0.065, -0.05],
  ];
  yield frame(spot, 0, { stroke: "gold" });
  yield disc(x, y, 0.14 * side, { fill: "gold" });
  yield line(
    tick.map(([dx, dy]) => [x + dx * side, y + dy * side]),
    "black",
    0.035 * side,
  );
}

function* flag(spot) {
  const [[x, y], side] = [centre(spot), sideOf(spot)];
  const [pole, top] = [x - 0.14 * side, y - 0.28 * side];
  yield polygon(
    [
      [pole, top],
      [pole + 0.42 * side, top + 0.16 * side],
      [pole, top + 0.32 * side],
    ],
    { fill: "bad" },
  );
  yield line(
    [
      [pole, top],
      [pole, y + 0.28 * side],
    ],
    "ink",
    0.07 * side,
  );
}

/** The rim sets the ring off from a board that is as dark as it is, such as felt. */
function* ring(spot, { strong }) {
  const [side, weight] = [sideOf(spot), strong ? 0.09 : 0.05];
  yield disc(...centre(spot), 0.4 * side, {
    stroke: "white",
    weight: (weight + 0.04) * side,
    opacity: 0.9,
  });
  yield disc(...centre(spot), 0.4 * side, {
    stroke: "accent",
    weight: weight * side,
    opacity: 0.9,
  });
}

function* arrow(spots, idea, opacity) {
  const [points, side] = [spots.map(centre), sideOf(spots.at(-1))];
  const [[x0, y0], [x1, y1]] = points.slice(-2);
  const [length, weight] = [Math.hypot(x1 - x0, y1 - y0), side * (idea.strong ? 0.13 : 0.08)];
  if (!length) return;
  const [dx, dy] = [(x1 - x0) / length, (y1 - y0) / length];
  const short = idea.label ? 0.24 * side : 0; // the label sits at the tip
  const at = (back, aside) => {
    const [b, a] = [short + back * weight, aside * weight];
    return [x1 - b * dx - a * dy, y1 - b * dy + a * dx];
  };
  yield line([...points.slice(0, -1), at(2.9, 0)], "accent", weight, { opacity });
  yield polygon([at(0, 0), at(2.4, 1.5), at(2.4, -1.5)], { fill: "accent", opacity });
}

function* label(spot, { label: words, strong }) {
  const [x, y] = centre(spot);
  const size = sideOf(spot) * Math.min(0.2, 1.35 / words.length);
  const [width, height] = [size * (0.6 * words.length + 0.8), 1.5 * size];
  const [fill, ink] = strong ? ["accent", "surface"] : ["surface", "ink"];
  yield rect(x - width / 2, y - height / 2, width, height, {
    radius: height / 2,
    fill,
    opacity: 0.95,
  });
  yield text(x, y, words, { size, fill: ink, bold: strong });
}
