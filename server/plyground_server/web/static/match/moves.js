// The list of a match's moves.

import { h, refill } from "../dom.js";
import { rulesOf } from "../games.js";
import { CHANCE, seatName } from "../wording.js";

/** A longer chance move is a whole deal or layout, which the board shows better. */
const LONGEST_CHANCE = 8;

export const SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

export const written = (played) => played.written ?? played.move ?? "in secret";

export const isWorthTelling = ({ seat, move }) => seat !== CHANCE || move?.length <= LONGEST_CHANCE;

/** Each seat's move, which is number `own`, with the chance moves that followed it up to `ply`. */
export function steps(moves) {
  const found = [];
  moves.forEach((played, index) => {
    const [last, ply] = [found.at(-1), index + 1];
    if (played.seat !== CHANCE) found.push({ played, own: ply, ply, text: written(played) });
    else if (last) {
      last.ply = ply;
      if (isWorthTelling(played))
        last.text += `${last.text.includes("→") ? "" : " →"} ${written(played)}`;
    }
  });
  return found;
}

/** A match's record with all of its moves, however many pages they take. */
export async function wholeRecord(link, match) {
  const moves = [];
  for (;;) {
    const page = await link.insist("record", { match, after: moves.length });
    for (const played of page.moves) moves.push(played);
    if (page.next === null) return { ...page, moves };
  }
}

/** Two seats that take turns get a column each. Otherwise each move has a row and a name. */
export class MoveList {
  #list = h("ol");
  #rules;
  #paired;
  #names;
  #current = null;

  constructor(game, { players, sides }) {
    this.#paired = players.length === 2 && !(game.chance || game.secret || game.race);
    // Several bots' names are too much alike, and the board knows them by their sides.
    this.#names = sides.length > 2 ? sides : players;
    this.#rules = h("div.muted", rulesOf(game));
    this.element = h(
      "div.moves",
      { role: "region", "aria-label": "Moves", tabindex: 0 },
      this.#rules,
      this.#list,
    );
  }

  /** Until there is a move, it shows the rules. With `goTo`, a click on a move calls it with the ply. */
  show(shown, goTo, verdicts = new Map()) {
    const rows = this.#rows(shown);
    const markOf = (step) => verdicts.get(step.own)?.mark;
    const cell = (step) => {
      if (!step) return h("span");
      const name =
        !this.#paired && this.#names.length > 1 && seatName(this.#names, step.played.seat);
      const mark = markOf(step);
      const sign =
        mark && h("b.sign", { class: mark, role: "img", "aria-label": mark }, SIGNS[mark]);
      const parts = [name && h("small.clip", name), h("span.clip", step.text), sign];
      const control = goTo && { type: "button", tabindex: -1, onclick: () => goTo(step.ply) };
      return h(goTo ? "button.move" : "span.move", { "data-ply": step.ply, ...control }, parts);
    };
    this.#rules.hidden = rows.length > 0;
    this.#list.classList.toggle("paired", this.#paired);
    while (this.#list.children.length > rows.length) this.#list.lastChild.remove();
    const items = [...this.#list.children];
    rows.forEach((row, n) => {
      const data = [!goTo, row.map((step) => step && [step.ply, step.text, markOf(step)])];
      refill(items[n] ?? this.#list.appendChild(h("li")), data, () => row.map(cell));
    });
  }

  /** Marks the step that ends at `ply`, and scrolls the list to it, but never the page. */
  point(ply) {
    this.#current?.removeAttribute("aria-current");
    this.#current = this.#list.querySelector(`[data-ply="${ply}"]`);
    this.#current?.setAttribute("aria-current", "step");
    this.element.scrollTop = (this.#current?.offsetTop ?? 0) - this.element.clientHeight / 2;
  }

  #rows(shown) {
    const rows = [];
    for (const step of shown) {
      if (!this.#paired || step.played.seat === shown[0].played.seat) rows.push([step]);
      else if (rows.at(-1).length === 1) rows.at(-1).push(step);
      else rows.push([null, step]);
    }
    return rows;
  }
}
