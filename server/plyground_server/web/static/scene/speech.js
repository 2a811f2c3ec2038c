// A scene in words, for a screen reader: what is on a spot, and what a move did.

import { series } from "../wording.js";
import { anchor, holds, isThing, trace } from "./shapes.js";

/** The best name that the scene has for what lies on a spot, unless it is the spot's own. */
export function contents(scene, spot) {
  const shape = lyingOn(scene, spot);
  const words = shape && nameOf(shape, scene);
  return words === spot.name ? undefined : words;
}

/** What a move did on its way from one scene to the next, or nothing if that cannot be seen. */
export function effect(move, before, after) {
  const spots = trace(before, move);
  const [was, is] = [before, after].map((scene) => spots.map((spot) => contents(scene, spot)));
  if (was.every((words, n) => words === is[n])) return undefined;
  if (spots.length === 1) return move.endsWith(`=${is[0]}`) ? undefined : is[0];
  const [from, to] = [spots[0], spots.at(-1)];
  const id = lyingOn(before, from)?.id;
  if (!id || id !== lyingOn(after, to)?.id) return series(was.filter(Boolean));
  const sequels = [
    was.at(-1) && `taking ${was.at(-1)}`,
    is.at(-1) !== was[0] && `now ${is.at(-1)}`,
  ];
  return [`${was[0]} from ${from.name} to ${to.name}`, ...sequels].filter(Boolean).join(", ");
}

function lyingOn({ shapes }, spot) {
  // A small disc is an ornament, such as a star point, and small print is a coordinate.
  const isLarge = (shape) =>
    (shape.radius ?? shape.size ?? Infinity) > 0.25 * Math.min(spot.width, spot.height);
  // An empty ring only marks a spot, and a see-through disc tints it.
  const isSolid = ({ t, fill, opacity }) => t !== "disc" || (fill && opacity === 1);
  const here = shapes.filter(
    (shape) =>
      (shape.t === "text" || isThing(shape)) &&
      holds(spot, anchor(shape)) &&
      isLarge(shape) &&
      isSolid(shape),
  );
  return here.findLast((shape) => shape.id && isThing(shape)) ?? here.at(-1);
}

function nameOf(shape, { art, labels }) {
  if (shape.face_up === false) return "face down";
  const lettering = art.get(shape.art)?.find((part) => part.t === "text")?.text;
  return labels.get(shape.art) ?? (shape.text || lettering || shape.art || shape.fill);
}
