// The server's games, and what the pages say of one.

import { h } from "./dom.js";
import { conditions, paragraphs } from "./wording.js";

/** A game that the server no longer has is known by its name alone. */
export class Games {
  static async of(link) {
    return new Games((await link.insist("games")).games);
  }

  constructor(all) {
    this.all = all.sort((a, b) => a.title.localeCompare(b.title));
  }

  named(name) {
    const known = this.all.find((game) => game.name === name);
    return known ?? { name, title: name, rules: "", options: {}, sides: [], house: [] };
  }

  /** The clock, rating and unusual options of a listing, a seek or a state. */
  conditions(terms) {
    return conditions(terms, this.named(terms.game).options);
  }
}

export const rulesOf = (game) => paragraphs(game.rules).map((each) => h("p", each));

export const foldedRules = (game) => h("details", h("summary", "Rules"), rulesOf(game));

export const whereToPlay = (game) =>
  h(
    "p.muted",
    "This game runs in real time, so it is played in the window: ",
    h("code", `plyground play ${game.name}`),
  );
