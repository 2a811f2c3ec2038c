// Shows a match's states one after another, slowly enough to follow. A bot may answer in a
// millisecond, or roll a die five times: shown as they came, its moves would cut each other short.

const UNHURRIED_MS = 550;
const HURRIED_MS = 200;
/** The most moves that the picture may be behind, with a clock and without. */
const MOST_BEHIND = { timed: 2, untimed: 8 };

export class Reel {
  #waiting = [];
  #shown = null;
  #until = 0;
  #timer = 0;
  #show;
  #atOnce;

  /** A race or a real-time game needs every state `atOnce`. */
  constructor(show, atOnce) {
    [this.#show, this.#atOnce] = [show, atOnce];
  }

  add(state) {
    if (this.#waiting.at(-1)?.ply === state.ply) this.#waiting.pop();
    this.#waiting.push(state);
    this.#waiting = this.#waiting.slice(-MOST_BEHIND[state.clock ? "timed" : "untimed"]);
    this.#advance();
  }

  stop() {
    clearTimeout(this.#timer);
  }

  #advance() {
    this.stop();
    while (this.#waiting.length) {
      const [[state], shown, now] = [this.#waiting, this.#shown, performance.now()];
      const isOwn = state.last.some((played) => played.seat === state.seat);
      const isUrgent = this.#atOnce || !shown || state.ply <= shown.ply || isOwn || document.hidden;
      if (!isUrgent && now < this.#until) {
        this.#timer = setTimeout(() => this.#advance(), this.#until - now);
        return;
      }
      if (shown && state.ply !== shown.ply)
        this.#until = now + (state.clock ? HURRIED_MS : UNHURRIED_MS);
      this.#shown = this.#waiting.shift();
      this.#show(state, shown);
    }
  }
}
