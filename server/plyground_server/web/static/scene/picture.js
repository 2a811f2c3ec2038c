// A scene on the page. Most shapes stay as they are from move to move, and keep their elements.

import { s } from "../dom.js";
import { Motion } from "./motion.js";
import { drawShape, scaled } from "./svg.js";

const calm = matchMedia("(prefers-reduced-motion: reduce)");

export class Picture {
  #shapes = s("g.shapes", { "aria-hidden": "true" });
  #marks = s("g.marks", { "aria-hidden": "true" });
  element = s("svg.picture", this.#shapes, this.#marks);
  #scene = null;
  /** Each is `{ shape, key, element }`. */
  #layers = [];
  #motion = null;

  /**
   * Trails tell of a move, so they are left out unless it is being made, `forward`.
   * `origins` says by id where things are now, if not where the last scene had them.
   */
  show(scene, { animate = false, forward = true, origins = new Map() } = {}) {
    const [before, was] = [this.#layers, this.#scene];
    origins = new Map([...(this.#motion?.stop() ?? []), ...origins]);
    const spare = new Map(before.map((layer) => [layer.key, layer.element]));
    this.#scene = scene;
    this.#layers = scene.shapes.map((shape) => {
      const key = JSON.stringify([shape, scene.art.get(shape.art)]);
      const element = spare.get(key) ?? drawShape(shape, scene);
      spare.delete(key);
      return { shape, key, element };
    });
    arrange(
      this.#shapes,
      this.#layers.map((layer) => layer.element),
    );
    this.element.setAttribute("viewBox", `0 0 ${scaled(scene.width)} ${scaled(scene.height)}`);
    this.element.style.setProperty("--aspect", scene.width / scene.height);
    const sameSize = was?.width === scene.width && was?.height === scene.height;
    const moves = animate && sameSize && !calm.matches && !document.hidden;
    this.#motion = moves
      ? new Motion(this.#shapes, before, this.#layers, { scene, origins, forward })
      : null;
  }

  /** Draws further shapes over the scene, in place of the last such. */
  mark(shapes) {
    this.#marks.replaceChildren(...shapes.map((shape) => drawShape(shape, this.#scene)));
  }

  /** Shows a thing at a point, over everything else, until the next `show`. */
  hold(id, [x, y]) {
    const layer = this.#layers.find(({ shape }) => shape.id === id);
    if (!layer) return;
    this.#motion?.stop();
    layer.key = null;
    layer.element.setAttribute(
      "transform",
      `translate(${scaled(x - layer.shape.x)} ${scaled(y - layer.shape.y)})`,
    );
    if (layer.element.nextSibling) this.#shapes.append(layer.element);
  }
}

/** Like `replaceChildren`, but what is in its place already is not drawn again. */
function arrange(parent, elements) {
  const wanted = new Set(elements);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  let next = parent.firstChild;
  for (const element of elements) {
    if (element === next) next = next.nextSibling;
    else parent.insertBefore(element, next);
  }
}
