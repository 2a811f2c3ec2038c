// A scene's spots as labelled buttons, for the pointer and for a screen reader.

import { refill, s, setAttributes } from "../dom.js";
import { anchor, holds, isThing } from "../scene/shapes.js";
import { box } from "../scene/svg.js";

export class Spots {
  element = s("g.spots");
  #contents = [];

  show({ spots, shapes, art }) {
    const buttons = () =>
      spots.map((spot, n) =>
        s("rect", { id: `spot-${n}`, role: "button", "data-spot": spot.name, ...box(spot) }),
      );
    refill(this.element, spots, buttons);
    const telling = shapes.filter((shape) => shape.t === "text" || isThing(shape)).reverse();
    this.#contents = spots.map((spot) => contents(spot, telling, art));
  }

  named(name) {
    return [...this.element.children].find((each) => each.dataset.spot === name);
  }

  /** Says of each spot what is on it, and what can be done with it. */
  describe({ scene, picked, targets, flags }, pad, waiting) {
    scene.spots.forEach(({ name }, n) => {
      const isTarget = (targets.has(name) && !waiting) || pad.owns(name);
      const pencilled = scene.pad?.empty.includes(name) && pad.notes.get(name);
      const words = [
        name,
        this.#contents[n],
        flags.has(name) && "flagged",
        pencilled && `pencilled ${[...pencilled].sort().join(" ")}`,
      ];
      const isPressed =
        picked.includes(name) || pad.chosen === name || (name === "pencil" && pad.pencil);
      setAttributes(this.element.children[n], {
        "aria-label": words.filter(Boolean).join(", "),
        "aria-disabled": isTarget ? null : "true",
        "aria-pressed": isPressed ? "true" : null,
      });
    });
  }
}

/** The best name that the scene has for what lies on a spot. `shapes` run from front to back. */
function contents(spot, shapes, art) {
  const here = shapes.filter((shape) => holds(spot, anchor(shape)) && shape.text !== spot.name);
  // A small disc is an ornament, such as a star point, and small print is a coordinate.
  const isLarge = (shape) =>
    (shape.radius ?? shape.size ?? Infinity) > 0.25 * Math.min(spot.width, spot.height);
  const shape =
    here.find((each) => each.id && isThing(each) && isLarge(each)) ?? here.find(isLarge);
  if (shape?.face_up === false) return "face down";
  if (shape?.t === "sprite" && shape.art.length === 1) return spoken(shape.art, art);
  return shape && (shape.text || shape.art || shape.fill);
}

/** Art is often named by its letter in the game's notation, and `r` sounds just like `R`. */
function spoken(letter, art) {
  const isSide = ({ fill, opacity }) => opacity === 1 && ["black", "white"].includes(fill);
  const side = (name) => art.get(name)?.find(isSide)?.fill;
  const small = letter.toLowerCase();
  const hasTwin = small !== letter && art.has(small) && side(small) === side(letter);
  return [side(letter), hasTwin && "capital", letter].filter(Boolean).join(" ");
}
