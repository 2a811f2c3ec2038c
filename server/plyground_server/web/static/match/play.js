// Follows a match from state to state, and sends the moves that are entered.

import { byId } from "../dom.js";
import { matchPath } from "../links.js";
import { complain } from "../notices.js";
import { seatName } from "../wording.js";
import { Gestures, status } from "./gestures.js";
import { steps, wholeRecord } from "./moves.js";
import { Reel } from "./reel.js";
import { Review } from "./review.js";
import { Stage } from "./stage.js";

export class Play {
  #link;
  #game;
  #stage;
  #gestures;
  #reel;
  #shown = null;
  #moves = [];
  #fetching = false;
  #away = new Set();
  /** The `seq` that the last move got, or 0, once it has been answered. */
  #sent = Promise.resolve(0);

  constructor(link, game, first) {
    [this.#link, this.#game] = [link, game];
    this.#stage = new Stage(game, first, (move) => this.#send(move));
    this.#gestures = new Gestures(link, game);
    this.#reel = new Reel((state, before) => this.#show(state, before), game.race, game.tick);
    byId("gestures").append(this.#gestures.element);
    link.on("down", () => this.#away.clear());
    link.on("presence", ({ name, online }) => {
      if (online) this.#away.delete(name);
      else this.#away.add(name);
      if (!this.#shown.result) this.#showPanels();
    });
  }

  receive(state) {
    this.#stage.players.time(state);
    this.#reel.add(state);
  }

  /** The server counts a move once, however often it is sent. */
  #send(move) {
    const { match, seq, scene } = this.#shown;
    // A rival's move frees the pad while our own is on its way, and the next must cite our own.
    const earlier = scene.pad ? this.#sent : Promise.resolve(0);
    this.#sent = earlier
      .then((own) => this.#link.insist("move", { match, seq: Math.max(seq, own), move }))
      .then((reply) => reply.seq)
      .catch((error) => {
        this.#stage.board.undo();
        if (error.code !== "over") complain(error);
        return 0;
      });
  }

  #show(state, before) {
    const [stage, game] = [this.#stage, this.#game];
    this.#shown = state;
    if (before && !before.rematch && state.rematch && state.seat !== null)
      location.assign(matchPath(state.rematch));
    if (before?.result) return this.#gestures.show(state, this.#moves);
    // An offer, or a new connection, must not unlock a board whose move is on its way.
    const drawn = ({ ply, scene, result }) => JSON.stringify([ply, scene, result]);
    if (!before || drawn(before) !== drawn(state)) {
      const forward = !before || state.ply >= before.ply;
      stage.show(state, !state.result && !game.tick, { forward, animate: !game.tick });
      const news = !before || state.ply > before.ply ? state.last : [];
      const words = (!before || !game.tick || state.result) && status(state, game);
      stage.announce(
        state,
        news,
        !forward && "Taken back",
        !game.tick && state.scene?.caption,
        words,
      );
    }
    this.#noteMoves(before);
    this.#showPanels();
    document.title = `${state.legal.length ? "Your move · " : ""}${game.title} · Plyground`;
    if (state.result) Review.open(this.#link, game, stage, state).catch(complain);
  }

  /** A state has only the newest moves. After a gap, the record has the rest. */
  #noteMoves(before) {
    const { ply, last, seq, result } = this.#shown;
    const first = ply - last.length;
    // While we were away, moves may have been taken back and others made.
    const hasMissed = before && seq > before.seq + 1 && first > 0 && !this.#game.tick;
    if (first <= this.#moves.length) this.#moves.splice(first, Infinity, ...last);
    if ((this.#moves.length < ply || hasMissed) && !result) this.#fetchMoves().catch(complain);
  }

  async #fetchMoves() {
    if (this.#fetching) return;
    this.#fetching = true;
    const record = wholeRecord(this.#link, this.#shown.match);
    this.#moves = (await record.finally(() => (this.#fetching = false))).moves;
    if (this.#shown.result) return;
    this.#noteMoves();
    this.#showPanels();
  }

  #showPanels() {
    const [state, stage] = [this.#shown, this.#stage];
    const shown = steps(this.#moves);
    const thinker = shown.findLast(({ played }) => played.thought !== null);
    stage.players.show(state, { away: [...this.#away] });
    this.#gestures.show(state, this.#moves);
    stage.moves.show(shown);
    stage.moves.point(shown.at(-1)?.ply);
    stage.mind.show(thinker && seatName(state.players, thinker.played.seat), thinker?.played);
    stage.suggest();
  }
}
