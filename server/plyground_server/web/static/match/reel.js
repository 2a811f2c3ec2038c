// Shows a match's states one after another, slowly enough to follow. A bot may answer in a
// millisecond, or roll a die five times: shown as they came, its moves would cut each other short.

const UNHURRIED_MS = 550;
const HURRIED_MS = 200;
/** The most moves that the picture may be behind, with a clock and without. */
const MOST_BEHIND = { timed: 2, untimed: 8 };

/** In a real-time game, a longer batch of ticks is not waited out. */
const LONGEST_BATCH = 12;

export class Reel {
  #waiting = [];
  #skipped = [];
  #shown = null;
  #until = 0;
  #timer = 0;
  #show;
  #atOnce;
  #tick;

  /** A race needs every state `atOnce`. With a `tick`, a quick bot is shown at the game's pace. */
  constructor(show, atOnce, tick = null) {
    [this.#show, this.#atOnce, this.#tick] = [show, atOnce, tick];
  }

  add(state) {
    if (this.#tick && !this.#waiting.length) this.#until = Math.max(this.#until, performance.now());
    if (this.#waiting.at(-1)?.ply === state.ply) this.#waiting.pop();
    this.#waiting.push(state);
    if (!this.#tick)
      this.#waiting = this.#waiting.slice(-MOST_BEHIND[state.clock ? "timed" : "untimed"]);
    if (!this.#tick || !this.#shown) return this.#advance();
    // Not at once, so that states that have piled up meanwhile are taken in first.
    if (this.#waiting.length === 1) this.#timer = setTimeout(() => this.#advance());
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
      if (this.#tick && !isUrgent) {
        this.#until += 1000 * this.#tick * Math.min(state.last.length, LONGEST_BATCH);
        // A slow device leaves out pictures rather than fall behind, but keeps their moves.
        if (now >= this.#until && this.#waiting[1]) {
          this.#skipped.push(...this.#waiting.shift().last);
          continue;
        }
      } else if (shown && !this.#tick && state.ply !== shown.ply)
        this.#until = now + (state.clock ? HURRIED_MS : UNHURRIED_MS);
      this.#shown = this.#waiting.shift();
      this.#show({ ...state, last: [...this.#skipped.splice(0), ...state.last] }, shown);
    }
  }
}
