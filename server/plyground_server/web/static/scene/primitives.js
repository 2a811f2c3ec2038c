// Reduces a scene to six kinds of shape, exactly as plyground/primitives.py does.

import { line, polygon, rect, text } from "./shapes.js";

const MOST_CELLS = 40_000;

/** The plain shapes that make up a shape. The renderer applies `shape.opacity` to the whole. */
export function primitives(shape, scene) {
  if (shape.t === "grid") return [...grid(shape)];
  if (shape.t === "sprite") return art(scene, shape.art, shape.x, shape.y, shape.size);
  if (shape.t === "card") return [...card(shape, scene)];
  return [{ ...shape, opacity: 1 }];
}

/** A scene as seen from its top edge. Text, sprites and cards move but stay upright. */
export function turned(scene) {
  const across = (points) => points.map(([x, y]) => [scene.width - x, scene.height - y]);
  const opposite = (box, width = 0, height = 0) => {
    return { ...box, x: scene.width - box.x - width, y: scene.height - box.y - height };
  };
  const turn = (was) => {
    const shape = { ...was, trail: across(was.trail) };
    if (shape.points) return { ...shape, points: across(shape.points) };
    if (["rect", "image"].includes(shape.t)) return opposite(shape, shape.width, shape.height);
    if (shape.t === "grid") {
      const { columns, rows, cell, fill, alternate } = shape;
      if (alternate && (columns + rows) % 2)
        Object.assign(shape, { fill: alternate, alternate: fill });
      return opposite(shape, columns * cell, rows * cell);
    }
    if (shape.t === "text") shape.align = { left: "right", right: "left" }[shape.align] ?? "centre";
    return opposite(shape);
  };
  const spots = scene.spots.map((spot) => opposite(spot, spot.width, spot.height));
  return { ...scene, shapes: scene.shapes.map(turn), spots };
}

function* grid({ x, y, columns, rows, cell, fill, alternate, stroke, weight }) {
  const [width, height] = [columns * cell, rows * cell];
  if (fill) yield rect(x, y, width, height, { fill });
  if (Math.max(columns, rows, columns * rows) > MOST_CELLS) return;
  for (let row = 0; alternate && row < rows; row++) {
    for (let column = 1 - (row % 2); column < columns; column += 2) {
      yield rect(x + column * cell, y + row * cell, cell, cell, { fill: alternate });
    }
  }
  for (let n = 0; stroke && n <= columns; n++) {
    yield line(
      [
        [x + n * cell, y],
        [x + n * cell, y + height],
      ],
      stroke,
      weight,
    );
  }
  for (let n = 0; stroke && n <= rows; n++) {
    yield line(
      [
        [x, y + n * cell],
        [x + width, y + n * cell],
      ],
      stroke,
      weight,
    );
  }
}

function* card(shape, scene) {
  const { x, y, width, height } = shape;
  const corner = Math.min(width, height) * 0.1;
  const [left, top, edge] = [x - width / 2, y - height / 2, corner * 0.12];
  yield rect(left, top, width, height, {
    radius: corner,
    fill: "card",
    stroke: "grey",
    weight: edge,
  });
  if (!shape.face_up) {
    const [inset, reach] = [corner * 0.7, corner * 2];
    const inner = [left + inset, top + inset, width - 2 * inset, height - 2 * inset];
    yield rect(...inner, { radius: corner / 2, fill: "card-back" });
    const diamond = [
      [x, y - 1.4 * reach],
      [x + reach, y],
      [x, y + 1.4 * reach],
      [x - reach, y],
    ];
    yield polygon(diamond, { stroke: "card", weight: edge * 2, opacity: 0.6 });
    return;
  }
  if (shape.art) yield* art(scene, shape.art, x, y, width);
  if (shape.text) {
    const size = width * Math.min(0.55, 1.3 / [...shape.text].length);
    yield text(x, y, shape.text, { size, fill: shape.ink, bold: true });
  }
}

function art(scene, name, x, y, size) {
  const place = ([px, py]) => [x + px * size, y + py * size];
  return (scene.art.get(name) ?? []).map((part) => {
    const placed = { ...part };
    if (part.points) placed.points = part.points.map(place);
    else [placed.x, placed.y] = place([part.x, part.y]);
    for (const length of ["width", "height", "radius", "weight", "size"]) {
      if (length in part) placed[length] *= size;
    }
    return placed;
  });
}
