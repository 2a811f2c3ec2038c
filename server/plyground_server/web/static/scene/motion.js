// The way from one picture to the next: things with ids slide, turn over or fade.

import { anchor, isThing } from "./shapes.js";
import { scaled } from "./svg.js";

const MS = 220;
const MS_A_HOP = 160;
const MS_TO_TURN = 320;
/** For something that crosses half of the picture or more, as a card does. */
const MS_ACROSS = 450;
const MOST_HOPS = 12;
const MS_A_KEYFRAME = 20;

/** Starts at once. The elements of `after` are in `parent` already. */
export class Motion {
  #changes;
  #slides;
  #animations = [];
  #ghosts = [];

  constructor(parent, before, after, { scene, origins, forward }) {
    const changes = (this.#changes = compare(before, after, origins, forward));
    const hops = Math.max(0, ...changes.map(({ path }) => path.length - 1));
    const far = Math.max(0, ...changes.map(({ path }) => distance(path[0], path.at(-1))));
    const crossing = MS_ACROSS * Math.min(1, (2 * far) / Math.max(scene.width, scene.height));
    const duration = Math.max(changes.some(turns) ? MS_TO_TURN : MS, crossing, MS_A_HOP * hops);
    this.#slides = hops > 0;
    for (const change of changes) {
      const { old, now } = change;
      if (old && (!now || look(old.shape) !== look(now.shape))) {
        const ghost = old.element.cloneNode(true);
        this.#ghosts.push(ghost);
        if (now) now.element.before(ghost);
        else parent.append(ghost);
        this.#animate(ghost, change, old, duration);
      }
      if (now) this.#animate(now.element, change, now, duration);
    }
    // What is captured lies under the piece that takes it.
    const lifted = changes.filter(({ now, path }) => now && isThing(now.shape) && path.length > 1);
    parent.append(...lifted.map(({ now }) => now.element));
    if (changes.length) this.#animations[0].onfinish = () => this.stop();
  }

  /** Jumps to the end, and says by id where the things that were on their way had got to. */
  stop() {
    const t = this.#animations[0]?.effect.getComputedTiming().progress ?? 1;
    const moving = this.#changes.filter(({ path }) => t < 1 && path.length > 1);
    for (const animation of this.#animations.splice(0)) animation.cancel();
    for (const ghost of this.#ghosts.splice(0)) ghost.remove();
    this.#changes = [];
    return new Map(moving.map(({ now, path }) => [now.shape.id, along(path, t)]));
  }

  #animate(element, change, layer, duration) {
    const [ax, ay] = anchor(layer.shape).map(scaled);
    const count = Math.ceil(duration / MS_A_KEYFRAME);
    const keyframes = Array.from({ length: count + 1 }, (_, n) => {
      const [x, y] = along(change.path, n / count).map(scaled);
      const { opacity = 1, across = 1, down = 1 } = this.#pose(change, layer, n / count);
      const transform = `translate(${x}px, ${y}px) scale(${across}, ${down}) translate(${-ax}px, ${-ay}px)`;
      return { transform, opacity: opacity * layer.shape.opacity };
    });
    this.#animations.push(element.animate(keyframes, { duration, fill: "forwards" }));
  }

  /** How the old or the new layer of a change looks, with `t` from 0 to 1. */
  #pose(change, layer, t) {
    const { old, now } = change;
    if (!old) return { opacity: ease(t) };
    // What is captured stays until the piece that takes it is well on its way.
    if (!now) return { opacity: 1 - ease(this.#slides ? Math.max(0, 2 * t - 1) : t) };
    if (look(old.shape) === look(now.shape)) return {};
    if (!isThing(now.shape) || old.shape.t !== now.shape.t)
      return { opacity: layer === old ? 1 - t : t };
    const [from, to] = [breadth(old.shape), breadth(now.shape)];
    const down = (from + (to - from) * ease(t)) / breadth(layer.shape) || 1;
    const across = turns(change) ? down * Math.abs(Math.cos(Math.PI * t)) : down;
    return { opacity: Number(layer === (t < 0.5 ? old : now)), across, down };
  }
}

/** Each change is `{ old, now, path }`. What comes has no `old`, and what goes has no `now`. */
function compare(before, after, origins, forward) {
  const earlier = new Map(
    before.filter(({ shape }) => shape.id).map((layer) => [layer.shape.id, layer]),
  );
  const changes = [];
  for (const now of after.filter(({ shape }) => shape.id)) {
    const { id, trail } = now.shape;
    const [old, end] = [earlier.get(id), anchor(now.shape)];
    earlier.delete(id);
    let path = [end];
    if (old) {
      const start = anchor(old.shape);
      const moved = distance(start, end) > 0 || String(old.shape.trail) !== String(trail);
      const through = moved && forward ? trail.slice(-MOST_HOPS) : [];
      path = origins.has(id) ? [origins.get(id), end] : [start, ...through, end];
      path = path.filter((point, n, all) => !n || distance(point, all[n - 1]) > 1e-6);
    }
    if (!old || path.length > 1 || look(old.shape) !== look(now.shape))
      changes.push({ old, now, path });
  }
  return [...changes, ...[...earlier.values()].map((old) => ({ old, path: [anchor(old.shape)] }))];
}

/** Equal for shapes that differ only in where they are. */
function look(shape) {
  const [ax, ay] = anchor(shape);
  const points = shape.points?.map(([x, y]) => [scaled(x - ax), scaled(y - ay)]);
  return JSON.stringify({ ...shape, x: 0, y: 0, trail: 0, points });
}

function turns({ old, now }) {
  const face = ({ text, ink, art, face_up: isUp, fill }) => String([text, ink, art, isUp, fill]);
  return Boolean(old && now) && isThing(now.shape) && face(old.shape) !== face(now.shape);
}

function along(path, t) {
  const hops = t * (path.length - 1);
  const [from, to] = [path[Math.floor(hops)], path[Math.ceil(hops)]];
  return from.map((start, axis) => start + (to[axis] - start) * ease(hops % 1));
}

const breadth = (thing) => thing.width ?? thing.size ?? thing.radius;
const distance = ([ax, ay], [bx, by]) => Math.hypot(ax - bx, ay - by);
const ease = (t) => t * t * (3 - 2 * t);
