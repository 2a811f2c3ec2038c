// The parts of the match page that play and review share.

import { Board } from "../board/board.js";
import { listenToKeyboard } from "../board/keyboard.js";
import { listenToPointer } from "../board/pointer.js";
import { byId, h, setText } from "../dom.js";
import { sceneOf } from "../scene/shapes.js";
import { effect } from "../scene/speech.js";
import { CHANCE, seatName } from "../wording.js";
import { Mind } from "./mind.js";
import { MoveList, isWorthTelling, written } from "./moves.js";
import { Players } from "./players.js";

const MOST_LINES = 6;

export class Stage {
  /** The seat whose view is on show. */
  seat = null;
  players = new Players();
  mind = new Mind(() => this.suggest());
  #better = [];
  #game;
  /** The position that was on show before, and the one that is. Each is `{ ply, scene }`. */
  #recent = [];

  constructor(game, state, onMove) {
    this.#game = game;
    this.board = new Board(state.match, onMove);
    this.moves = new MoveList(game, state);
    byId("board").append(this.board.element, this.board.tray);
    byId("players").append(this.players.element);
    byId("moves").append(this.moves.element);
    byId("aside").prepend(this.mind.element);
    byId("flip").addEventListener("click", () => this.board.flip());
    byId("stage").hidden = false;
    listenToPointer(this.board);
    listenToKeyboard(this.board);
  }

  /** Draws a position. `how` is as for `Board.show`. */
  show(state, playable, how) {
    this.seat = state.seat;
    const scene = sceneOf(state, playable);
    this.#recent = [this.#recent.at(-1), { ply: state.ply, scene }];
    const last = state.last.findLast((played) => played.seat !== CHANCE)?.move;
    this.board.show(scene, { seat: state.seat, last, ...how });
    byId("stage").style.setProperty("--aspect", scene.width / scene.height);
    byId("flip").hidden = !scene.turned_for.length;
    setText(byId("position"), state.text ?? "");
  }

  /** Draws `better` moves on the board or, if there are none, those that a bot weighed. */
  suggest(better = this.#better) {
    this.#better = better;
    this.board.suggest(better.length ? better : this.mind.ideas);
  }

  /** Tells a screen reader of some moves, and of whatever `else` there is to say. */
  announce({ players }, moves, ...rest) {
    const [before, after] = this.#recent;
    const made = moves.filter(({ seat }) => seat !== CHANCE);
    const isOneStep = made.length === 1 && before?.ply + moves.length === after?.ply;
    const tell = (played) => {
      const isSeen = isOneStep && played === made[0] && played.move;
      const done = isSeen && effect(played.move, before.scene, after.scene);
      return `${seatName(players, played.seat)}: ${written(played)}${done ? `, ${done}` : ""}`;
    };
    const told = this.#game.tick ? [] : moves.filter(isWorthTelling).map(tell);
    const lines = byId("commentary");
    const sentences = [...told, ...rest].filter(Boolean);
    if (sentences.length)
      lines.append(h("p", sentences.map((each) => each.replace(/\.?$/, ".")).join(" ")));
    if (lines.children.length > MOST_LINES) lines.firstChild.remove();
  }
}
