// A scene's spots as labelled buttons, for the pointer and for a screen reader.

import { refill, s, setAttributes } from "../dom.js";
import { contents } from "../scene/speech.js";
import { box } from "../scene/svg.js";

export class Spots {
  element = s("g.spots");
  #contents = [];

  show(scene) {
    const { spots } = scene;
    const buttons = () =>
      spots.map((spot, n) =>
        s("rect", { id: `spot-${n}`, role: "button", "data-spot": spot.name, ...box(spot) }),
      );
    refill(this.element, spots, buttons);
    this.#contents = spots.map((spot) => contents(scene, spot));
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
