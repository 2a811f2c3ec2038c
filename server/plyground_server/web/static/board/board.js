// A scene that can be played: its picture, its marks, and the tray of buttons under it.

import { button, h, refill, setAttributes } from "../dom.js";
import { recall, remember } from "../memory.js";
import { Picture } from "../scene/picture.js";
import { turned } from "../scene/primitives.js";
import { anchor, centre, isThing } from "../scene/shapes.js";
import { Entry } from "./entry.js";
import * as marks from "./marks.js";
import { Pad } from "./pad.js";
import { Spots } from "./spots.js";

/** A finger cannot be trusted to hit a spot of fewer pixels, so it taps twice. */
const FINGER = 26;

/** Calls `onMove` with each move that is entered, and takes no other until `show` or `undo`. */
export class Board {
  entry = new Entry();
  pad = new Pad();
  picture = new Picture();
  tray = h("div.tray");
  /** Whether a move has been entered, and not yet answered. */
  waiting = false;
  #spots = new Spots();
  #match;
  #onMove;
  #shown = null;
  #flipped = false;
  #ideas = [];
  #carried = null;
  #aimed = null;
  #flagging = false;
  #typedAhead = [];

  constructor(match, onMove) {
    [this.#match, this.#onMove] = [match, onMove];
    this.element = this.picture.element;
    this.element.append(this.#spots.element);
    setAttributes(this.element, { role: "group", "aria-label": "Board", tabindex: 0 });
    const kept = recall("jottings");
    if (kept?.match === match)
      [this.entry.flags, this.pad.notes] = [new Set(kept.flags), new Map(kept.notes)];
  }

  /** Goes on to a scene that faces `seat`, and that the move `last` led to. */
  show(scene, { seat, last, animate = true, forward = true }) {
    const isTurned =
      scene.turned_for.includes(seat) !== (this.#flipped && scene.turned_for.length > 0);
    animate &&= isTurned === this.#shown?.isTurned;
    const origins = this.#origins();
    this.#shown = { scene, seat, last, isTurned };
    if (this.waiting) this.entry.clear();
    [this.waiting, this.#aimed] = [false, null];
    const facing = isTurned ? turned(scene) : scene;
    for (const part of [this.entry, this.pad, this.#spots]) part.show(facing);
    this.#repaint({ animate, forward, origins });
    if (!scene.pad) this.#typedAhead = [];
    if (this.#typedAhead.length) this.enter(this.#typedAhead.shift());
  }

  flip() {
    this.#flipped = !this.#flipped;
    this.show(this.#shown.scene, this.#shown);
  }

  /** Forgets a move that was begun, or entered and refused. */
  undo(origins) {
    [this.waiting, this.#aimed, this.#typedAhead] = [false, null, []];
    this.entry.clear();
    this.settle(origins);
  }

  /** Slides the piece in hand to where the clicks so far have put it. */
  settle(origins) {
    this.#repaint({ animate: true, forward: false, origins });
  }

  suggest(ideas) {
    this.#ideas = ideas;
    if (this.#shown) this.refresh();
  }

  /** The id of the piece that follows the picked spots, if there is one. */
  get carried() {
    return this.#carried;
  }

  /** Clicks a spot, or nothing. `origins` says where a dragged piece was let go. */
  click(name, { touch = false, shifted = false, origins } = {}) {
    if (this.pad.owns(name)) return this.#write(this.pad.click(name, shifted));
    if (this.waiting) return;
    if (this.#flagging) return this.flag(name);
    const isUnsure = touch && name !== this.#aimed && this.#isFiddly(name);
    this.#aimed = isUnsure ? name : null;
    const move = isUnsure ? null : this.entry.click(name);
    if (move !== null) this.enter(move);
    this.settle(origins);
  }

  flag(name) {
    if (this.waiting) return;
    if (!name || this.entry.picked.length) return this.undo();
    this.entry.flag(name);
    this.#jot();
  }

  enter(move) {
    if (this.waiting) return;
    this.waiting = true;
    this.refresh();
    this.#onMove(move);
  }

  /** Draws the marks and the tray again. */
  refresh() {
    const { entry, pad, waiting } = this;
    // Otherwise the piece has left the arrows behind.
    const atRest = entry.picked.length < 2 || entry.anyOrder;
    this.picture.mark([
      ...marks.lastMove(entry.scene, this.#shown.last),
      ...pad.marks(),
      ...marks.ideas(entry.scene, atRest ? this.#ideas : []),
      ...marks.picksAndFlags(entry),
      ...(waiting ? [] : marks.targets(entry)),
      ...(entry.cursor ? marks.cursor(entry.cursor) : []),
      ...(this.#aimed ? marks.crosshair(entry.spots.get(this.#aimed), entry.scene) : []),
    ]);
    this.#spots.describe(entry, pad, waiting);
    const active = this.#spots.named(entry.cursor?.name ?? pad.chosen);
    setAttributes(this.element, {
      "aria-activedescendant": active?.id,
      "aria-busy": waiting && "true",
    });
    this.#fillTray();
  }

  #fillTray() {
    const { choices, scene } = this.entry;
    const isDrawn = scene.shapes.some((shape) => shape.text === scene.caption);
    const [caption, canFlag, aimed] = [
      isDrawn ? "" : scene.caption,
      scene.flaggable.length > 0,
      this.#aimed,
    ];
    const toggleFlagging = () => {
      this.#flagging = !this.#flagging;
      this.undo();
    };
    const choice = ({ move, label, keys }) => {
      const hint =
        keys.length === 1 && keys[0].length === 1 && h("kbd", { "aria-hidden": "true" }, keys[0]);
      return h(
        "button",
        { type: "button", "data-move": move, onclick: () => this.enter(move) },
        label || move,
        hint,
      );
    };
    refill(this.tray, [choices, caption, canFlag, aimed, this.#flagging], () => [
      aimed ? button(`Play ${aimed}`, () => this.click(aimed), "primary") : choices.map(choice),
      canFlag &&
        h(
          "button",
          { type: "button", "aria-pressed": String(this.#flagging), onclick: toggleFlagging },
          "Flags",
        ),
      caption && h("p.muted", caption),
    ]);
  }

  #isFiddly(name) {
    const { entry } = this;
    if (!entry.targets.has(name) || entry.flags.has(name) || entry.anyOrder) return false;
    if (!entry.picked.length && entry.starts.has(name)) return false;
    const { width, height } = this.#spots.named(name).getBoundingClientRect();
    return Math.min(width, height) * visualViewport.scale < FINGER;
  }

  /** A typist is quicker than the network, so these moves wait their turn. */
  #write(move) {
    if (move !== null && this.waiting) this.#typedAhead.push(move);
    else if (move !== null) this.enter(move);
    this.#jot();
  }

  #jot() {
    remember("jottings", {
      match: this.#match,
      flags: [...this.entry.flags],
      notes: [...this.pad.notes],
    });
    this.refresh();
  }

  /** A piece that has been walked along its move goes straight on from there. */
  #origins() {
    const { picked, spots } = this.entry;
    const walked = this.#carried && picked.length > 1;
    return new Map(walked ? [[this.#carried, centre(spots.get(picked.at(-1)))]] : []);
  }

  #repaint(how) {
    const [{ picked, spots, scene }, piece] = [this.entry, this.#pieceInHand()];
    let { shapes } = scene;
    this.#carried = piece?.id ?? null;
    if (piece && picked.length > 1) {
      const [x, y] = centre(spots.get(picked.at(-1)));
      shapes = [...shapes.filter((shape) => shape !== piece), { ...piece, x, y }];
    }
    this.picture.show({ ...scene, shapes }, how);
    this.refresh();
  }

  /** The topmost thing on the first spot of a move that goes from spot to spot. */
  #pieceInHand() {
    const { entry } = this;
    if (!entry.starts.has(entry.picked[0])) return null;
    const isThere = (shape) =>
      shape.id && isThing(shape) && entry.spotAt(anchor(shape))?.name === entry.picked[0];
    return entry.scene.shapes.findLast(isThere);
  }
}
