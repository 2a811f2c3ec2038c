// Draws shapes as SVG elements, exactly as plyground/svg.py does.

import { s } from "../dom.js";
import { primitives } from "./primitives.js";

/** Browsers round fonts that are a fraction of a unit high, so the drawing is done larger. */
export const UNIT = 100;
const ANCHORS = { left: "start", centre: "middle", right: "end" };

export const scaled = (length) => Math.round(length * UNIT * 100) / 100;
const extent = (length) => Math.max(0, scaled(length));

export function drawShape(shape, scene) {
  const parts = primitives(shape, scene).map(drawPrimitive);
  return s("g", { "data-id": shape.id, opacity: opacity(shape) }, parts);
}

/** A role or `#rrggbb` as CSS. Anything else is ink, so that a scene can never name a URL. */
function paint(colour) {
  if (/^#[0-9a-f]{6}$/i.test(colour)) return colour;
  return /^[a-z][a-z0-9-]*$/.test(colour) ? `var(--${colour}, var(--ink))` : "var(--ink)";
}

export function box({ x, y, width, height }) {
  return { x: scaled(x), y: scaled(y), width: extent(width), height: extent(height) };
}

function drawPrimitive(shape) {
  const element = outline(shape);
  if (shape.t !== "image") element.style.fill = shape.fill ? paint(shape.fill) : "none";
  if (shape.stroke) {
    element.style.stroke = paint(shape.stroke);
    element.setAttribute("stroke-width", extent(shape.weight));
  }
  if (opacity(shape) !== null) element.setAttribute("opacity", shape.opacity);
  return element;
}

function outline(shape) {
  const { t, x, y, size } = shape;
  if (t === "rect") return s("rect", { ...box(shape), rx: extent(shape.radius) });
  if (t === "disc") return s("circle", { cx: scaled(x), cy: scaled(y), r: extent(shape.radius) });
  if (t === "image") {
    const kind = shape.data.startsWith("iVBOR") ? "png" : "jpeg";
    const href = `data:image/${kind};base64,${shape.data}`;
    return s("image", { ...box(shape), preserveAspectRatio: "none", href });
  }
  if (t !== "text") {
    const points = shape.points.map((point) => point.map(scaled).join(",")).join(" ");
    return s(t === "line" ? "polyline" : "polygon", { points });
  }
  const font = {
    "font-size": extent(size),
    "text-anchor": ANCHORS[shape.align],
    "font-weight": shape.bold && "bold",
    "font-family": shape.mono && "monospace",
  };
  return s("text", { x: scaled(x), y: scaled(y + 0.36 * size), ...font }, shape.text);
}

const opacity = (shape) => (shape.opacity === 1 ? null : shape.opacity);
