// Turns clicks and keys into the moves of a scene. It draws nothing and knows no pixels.

import { centre, holds } from "../scene/shapes.js";

/** A move in the making, with the player's flags and keyboard cursor. */
export class Entry {
  /** The names of the spots clicked so far. */
  picked = [];
  /** The actions that need no more clicks. Each is offered as a button. */
  choices = [];
  /** The names of the spots that may be clicked next. */
  targets = new Set();
  flags = new Set();
  cursor = null;
  #open = [];

  /** Goes on in a new scene, keeping as much of the move as can still be finished. */
  show(scene) {
    this.scene = scene;
    this.spots = new Map(scene.spots.map((spot) => [spot.name, spot]));
    this.#pick(this.picked.filter((name) => this.spots.has(name)));
    if (!this.#open.length) this.clear();
    // Nothing is flaggable while it is not our turn.
    if (scene.actions.length)
      this.flags = new Set(scene.flaggable.filter((name) => this.flags.has(name)));
    this.cursor &&= this.spots.get(this.cursor.name) ?? this.spotAt(centre(this.cursor));
  }

  clear() {
    this.#pick([]);
  }

  get anyOrder() {
    return this.#open.some((action) => action.any_order);
  }

  /** Whether the clicks so far lead from one spot to another, as a piece's would. */
  get carries() {
    return this.picked.length > 0 && this.targets.size > 0 && !this.anyOrder;
  }

  /** The first spots of the moves that go from spot to spot. */
  get starts() {
    const journeys = this.scene.actions.filter(
      (action) => action.clicks.length > 1 && !action.any_order,
    );
    return new Set(journeys.map((action) => action.clicks[0]));
  }

  spotAt(point) {
    return this.scene.spots.findLast((spot) => holds(spot, point)) ?? null;
  }

  /** Clicks a spot, or nothing. Returns the move that this finishes, if only one can follow. */
  click(name) {
    const { picked } = this;
    if (!name || this.flags.has(name)) this.clear();
    else if (this.targets.has(name)) this.#pick([...picked, name]);
    else if (picked.includes(name) && this.anyOrder)
      this.#pick(picked.filter((each) => each !== name));
    else if (picked.length) {
      const again = picked.length === 1 && picked[0] === name;
      this.clear();
      if (!again && (this.starts.has(name) || this.anyOrder)) return this.click(name);
    }
    const isDone = this.picked.length && !this.targets.size && this.choices.length === 1;
    return isDone && !this.choices[0].keys.length ? this.choices[0].move : null;
  }

  /** The move that exactly these keys make. */
  press(held) {
    const fits = ({ keys }) =>
      keys.length === held.length && keys.every((key) => held.includes(key));
    return this.choices.find(fits)?.move ?? null;
  }

  flag(name) {
    if (this.scene.flaggable.includes(name) && !this.flags.delete(name)) this.flags.add(name);
  }

  /** Moves the cursor. Sideways it goes in reading order, so that it can reach every spot. */
  steer(dx, dy) {
    const row = (spot) => Math.round(centre(spot)[1] * 1000);
    const order = [...this.scene.spots].sort((a, b) => row(a) - row(b) || a.x - b.x);
    const from = this.cursor;
    if (!from) {
      this.cursor = order.find((spot) => this.targets.has(spot.name)) ?? order[0];
    } else if (dx) {
      this.cursor = order.at((order.indexOf(from) + dx) % order.length);
    } else {
      const ahead = (spot) => (row(spot) - row(from)) * dy;
      const aside = (spot) => Math.abs(centre(spot)[0] - centre(from)[0]);
      const nearest = (a, b) => ahead(a) - ahead(b) || aside(a) - aside(b);
      this.cursor = order.filter((spot) => ahead(spot) > 0).sort(nearest)[0] ?? from;
    }
  }

  #pick(picked) {
    const begins = ({ clicks, any_order: anyOrder }) =>
      picked.every((name, at) => (anyOrder ? clicks.includes(name) : clicks[at] === name));
    const next = ({ clicks, any_order: anyOrder }) =>
      anyOrder ? clicks.filter((name) => !picked.includes(name)) : [clicks[picked.length]];
    this.picked = picked;
    this.#open = this.scene.actions.filter(begins);
    this.choices = this.#open.filter((action) => action.clicks.length === picked.length);
    this.targets = new Set(this.#open.flatMap(next).filter((name) => this.spots.has(name)));
  }
}
