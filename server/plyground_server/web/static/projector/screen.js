// One match on the projector.

import { lastMove } from "../board/marks.js";
import { h, setText } from "../dom.js";
import { Players } from "../match/players.js";
import { Reel } from "../match/reel.js";
import { Picture } from "../scene/picture.js";
import { sceneOf } from "../scene/shapes.js";
import { CHANCE, outcome } from "../wording.js";

export class Screen {
  /** When it was put up, and when its match was seen to be over, by `performance.now()`. */
  since = performance.now();
  ended = null;
  #picture = new Picture();
  #players = new Players();
  #caption = h("p.clip");
  #reel;

  constructor(game) {
    this.#reel = new Reel((state) => this.#show(state), game.race || game.tick);
    const heading = h("div.spread", h("h2", game.title), this.#caption);
    this.element = h(
      "section.card.screen",
      heading,
      h("div.room", this.#picture.element),
      this.#players.element,
    );
  }

  receive(state) {
    this.#players.time(state);
    this.#reel.add(state);
  }

  remove() {
    this.#reel.stop();
    this.#players.stop();
    this.element.remove();
  }

  #show(state) {
    const scene = sceneOf(state, false);
    this.#picture.show(scene, { animate: true });
    this.#picture.mark(lastMove(scene, state.last.findLast(({ seat }) => seat !== CHANCE)?.move));
    this.#players.show(state);
    setText(this.#caption, state.result ? outcome(state.players, state.result) : "");
    if (state.result) this.ended ??= performance.now();
  }
}
