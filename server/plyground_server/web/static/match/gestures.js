// What is going on, and what a player can do besides moving.

import { button, h, refill } from "../dom.js";
import { confirmFirst } from "../forms.js";
import { whereToPlay } from "../games.js";
import { matchPath, tournamentPath } from "../links.js";
import { complain, toast } from "../notices.js";
import { CHANCE, outcome, seatName, series, winners } from "../wording.js";

const OFFERS = ["draw", "takeback", "rematch"];

/** The state of play in a few words. */
export function status(state, game) {
  if (state.result) return outcome(state.players, state.result);
  if (game.tick) return "Playing in real time";
  if (state.legal.length)
    return game.race && state.players.length > 1 ? "Be the first" : "Your move";
  const names = state.movers.map((seat) => seatName(state.players, seat));
  return names.length ? `Waiting for ${series(names)}` : "";
}

export class Gestures {
  element = h("div.stack.gestures");
  #link;
  #game;
  #state = null;
  #withdrawn = new Set();

  constructor(link, game) {
    [this.#link, this.#game] = [link, game];
  }

  show(state, moves) {
    if (this.#state) this.#tellOfRefusals(this.#state, state);
    this.#state = state;
    const { result, offers, rematch, tournament } = state;
    const [words, buttons] = [
      status(state, this.#game),
      result ? this.#afterwards() : this.#during(moves),
    ];
    const standing = OFFERS.filter(
      (offer) =>
        offers[offer] &&
        !rematch &&
        (!tournament || offer === "draw") &&
        (offer === "rematch") === Boolean(result),
    );
    const labels = buttons.map((each) => [each.textContent, each.disabled]);
    if (!this.element.children.length) this.element.append(h("div.status"), h("div.stack"));
    const [top, rest] = this.element.children;
    refill(top, words, () => [
      result && this.#headline(),
      h(state.legal.length ? "strong" : "span.muted", words),
      !result && this.#game.tick && whereToPlay(this.#game),
    ]);
    refill(rest, [labels, offers], () => [
      standing.map((offer) => this.#offer(offer)),
      buttons.length > 0 && h("div.buttons", buttons),
    ]);
  }

  #headline() {
    const { result, seat } = this.#state;
    const won = winners(result);
    if (result.reason === "aborted") return h("h2.muted", "Aborted");
    if (result.reason === "void") return h("h2.muted", "Void");
    if (seat === null || result.reason === "unfinished") return null;
    if (won.includes(seat)) return h("h2.good", "You won");
    if (won.length || result.detail === "lost") return h("h2.bad", "You lost");
    return h("h2", result.scores.length > 1 ? "Draw" : "Game over");
  }

  #during(moves) {
    const [{ seat, out, players, offers, rated, tournament }, game] = [this.#state, this.#game];
    if (seat === null || out.includes(seat)) return [];
    const moved = new Set(moves.map((played) => played.seat).filter((each) => each !== CHANCE));
    const mayUndo = !(rated || tournament || game.secret || game.chance || game.race || game.tick);
    const isEarly =
      !moved.size || (!game.race && new Set([...moved, ...out]).size < players.length);
    const resign = () =>
      confirmFirst("Resign this match?", null, "Yes, resign", this.#sender("resign"));
    return [
      mayUndo && button("Undo", moved.has(seat) && !offers.takeback && this.#sender("takeback")),
      players.length > 1 && button("Offer draw", !offers.draw && this.#sender("draw")),
      isEarly && !tournament ? button("Abort", this.#sender("abort")) : button("Resign", resign),
    ].filter(Boolean);
  }

  #afterwards() {
    const { rematch, seat, offers, players, tournament } = this.#state;
    if (tournament)
      return [
        h("a.button.primary", { href: tournamentPath(tournament) }, "Back to the tournament"),
      ];
    if (rematch) return [h("a.button.primary", { href: matchPath(rematch) }, "Next match")];
    if (seat === null || offers.rematch || this.#game.tick || players.includes(null)) return [];
    return [
      button(players.length > 1 ? "Rematch" : "Play again", this.#sender("rematch"), "primary"),
    ];
  }

  #offer(offer) {
    const { offers, players, seat } = this.#state;
    const [makers, decline] = [offers[offer], this.#sender("decline", { offer })];
    const withdraw = () => {
      this.#withdrawn.add(offer);
      decline();
    };
    const names = series(makers.map((maker) => seatName(players, maker)));
    const [words, ...answers] = makers.includes(seat)
      ? [`You have offered a ${offer}`, button("Withdraw", withdraw)]
      : [
          `${names} ${makers.length === 1 ? "offers" : "offer"} a ${offer}`,
          button("Accept", this.#sender(offer), "primary"),
          button("Decline", decline),
        ];
    return h(
      "div.offer.stack",
      h("strong", { role: "alert" }, words),
      seat !== null && h("div.buttons", answers),
    );
  }

  #sender(type, fields) {
    return () => this.#link.request(type, { match: this.#state.match, ...fields }).catch(complain);
  }

  /** An offer that goes with no move made was declined, unless we withdrew it. */
  #tellOfRefusals(before, state) {
    const stood = state.ply === before.ply && !state.result === !before.result && !state.rematch;
    for (const offer of OFFERS.filter((each) => before.offers[each] && !state.offers[each])) {
      const wasWithdrawn = this.#withdrawn.delete(offer);
      if (stood && before.offers[offer].includes(state.seat) && !wasWithdrawn) {
        toast(`Your offer of a ${offer} was declined.`);
      }
    }
  }
}
