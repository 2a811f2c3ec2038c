// Writing in cells, as `Pad` in plyground/scene.py describes it.

import { centre, rect, text } from "../scene/shapes.js";
import { frame } from "./marks.js";

const SYNONYMS = { backspace: "erase", delete: "erase", 0: "erase", p: "pencil", space: "pencil" };

export class Pad {
  chosen = null;
  pencil = false;
  /** The pencil marks by cell, each a string of keys. */
  notes = new Map();

  show(scene) {
    this.pad = scene.pad;
    this.spots = new Map(scene.spots.map((spot) => [spot.name, spot]));
    this.cells = scene.pad ? [...scene.pad.empty, ...scene.pad.written, ...scene.pad.fixed] : [];
  }

  /** The name of the spot that a key stands for, if any. */
  spotFor(key) {
    return this.pad?.keys.includes(key) ? key : this.pad && SYNONYMS[key];
  }

  owns(name) {
    if (!this.pad) return false;
    return [...this.cells, ...this.pad.keys, "erase", "pencil"].includes(name);
  }

  /** Returns the move that this makes, if any. */
  click(name, shifted) {
    const { chosen, pad } = this;
    const [isEmpty, isWritten] = [pad.empty.includes(chosen), pad.written.includes(chosen)];
    if (this.cells.includes(name)) this.chosen = name;
    else if (name === "pencil") this.pencil = !this.pencil;
    else if (name === "erase" && isWritten) return `${chosen}=`;
    else if (name === "erase") this.notes.delete(chosen);
    else if (this.pencil || shifted)
      isEmpty && this.#note(chosen, name, !this.notes.get(chosen)?.includes(name));
    else if (isEmpty || isWritten) {
      for (const cell of this.#peers()) this.#note(cell, name, false);
      return `${chosen}=${name}`;
    }
    return null;
  }

  steer(dx, dy) {
    const from = this.spots.get(this.chosen);
    if (!from) {
      this.chosen = this.pad.empty[0] ?? this.cells[0];
      return;
    }
    const [x, y] = centre(from);
    const ahead = (spot) => (centre(spot)[0] - x) * dx + (centre(spot)[1] - y) * dy;
    const aside = (spot) => Math.abs((centre(spot)[0] - x) * dy + (centre(spot)[1] - y) * dx);
    const inLine = this.#found(this.cells).filter(
      (spot) => ahead(spot) > 1e-3 && aside(spot) < 1e-3,
    );
    this.chosen = inLine.sort((a, b) => ahead(a) - ahead(b))[0]?.name ?? this.chosen;
  }

  *marks() {
    if (!this.pad) return;
    for (const { x, y, width, height } of this.#found([...this.#peers()])) {
      yield rect(x, y, width, height, { fill: "accent", opacity: 0.1 });
    }
    const n = Math.ceil(Math.sqrt(this.pad.keys.length));
    for (const { name, x, y, width, height } of this.#found(this.pad.empty)) {
      for (const key of this.notes.get(name) ?? "") {
        const place = this.pad.keys.indexOf(key);
        const [across, down] = [place % n, Math.floor(place / n)].map(
          (step) => 0.06 + (0.88 * (step + 0.5)) / n,
        );
        const size = (0.82 * Math.min(width, height)) / n;
        yield text(x + across * width, y + down * height, key.toUpperCase(), {
          size,
          fill: "muted",
        });
      }
    }
    for (const spot of this.#found([this.chosen, this.pencil && "pencil"])) {
      yield frame(spot, 0.03, { stroke: "accent" });
    }
  }

  #note(cell, key, wanted) {
    const keys = (this.notes.get(cell) ?? "").replace(key, "") + (wanted ? key : "");
    if (keys) this.notes.set(cell, keys);
    else this.notes.delete(cell);
  }

  #peers() {
    return new Set(this.pad.groups.filter((group) => group.includes(this.chosen)).flat());
  }

  #found(names) {
    return names.map((name) => this.spots.get(name)).filter(Boolean);
  }
}
