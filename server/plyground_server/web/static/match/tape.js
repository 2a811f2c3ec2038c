// A finished match's positions, which the server replays.

import { complain } from "../notices.js";
import { steps } from "./moves.js";

const MOST_KEPT = 400;

/** Place 0 is the start, once all is dealt, and place N is after N moves by the seats. */
export class Tape {
  /** The place that is wanted. */
  at = 0;
  /** The seat whose view is wanted, or null for a spectator's. */
  seat = null;
  #link;
  #onShow;
  #states = new Map();
  #asking = false;
  #shown = null;

  constructor(link, record, onShow) {
    [this.#link, this.#onShow, this.record] = [link, onShow, record];
    this.steps = steps(record.moves);
    this.length = this.steps.length;
    const dealt = this.length ? this.steps[0].own - 1 : record.moves.length;
    this.plies = [dealt, ...this.steps.map((step) => step.ply)];
  }

  /** The place that shows move number `ply`. */
  placeOf(ply) {
    const place = this.plies.findIndex((each) => each >= ply);
    return place < 0 ? this.length : place;
  }

  go(at, seat = this.seat) {
    [this.at, this.seat] = [Math.min(Math.max(at, 0), this.length), seat];
    this.#fetch().catch(complain);
  }

  /** One request is under way at a time, so a dragged slider never builds up a queue. */
  async #fetch() {
    const { at, seat } = this;
    const key = (place) => `${place} ${seat}`;
    if (this.#states.has(key(at))) this.#show(at, this.#states.get(key(at)));
    const missing = [at, Math.min(at + 1, this.length)].find(
      (place) => !this.#states.has(key(place)),
    );
    if (missing === undefined || this.#asking) return;
    this.#asking = true;
    const reply = this.#link.insist("replay", {
      match: this.record.match,
      ply: this.plies[missing],
      seat,
    });
    const { state } = await reply.finally(() => (this.#asking = false));
    if (this.#states.size >= MOST_KEPT) this.#states.clear();
    this.#states.set(key(missing), state);
    if (missing === at && !this.#states.has(key(this.at))) this.#show(at, state);
    await this.#fetch();
  }

  #show(at, state) {
    if (state !== this.#shown) this.#onShow(at, (this.#shown = state));
  }
}
