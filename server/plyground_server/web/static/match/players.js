// Who plays, with their ratings and clocks.

import { h, refill, setText } from "../dom.js";
import { playerLink } from "../links.js";
import { clock, rating, seatName } from "../wording.js";

/** Milliseconds at which a clock turns red. */
const LOW = 10_000;

export class Players {
  element = h("ul.players", { "aria-label": "Players" });
  #state = null;
  #received = 0;
  #timer = 0;

  /** `away` has the names of those who are not connected. */
  show(state, { result = state.result, away = [] } = {}) {
    const { players, seats, sides, movers, out, rated } = state;
    const row = (player, seat) => {
      const [name, onMove] = [seatName(players, seat), movers.includes(seat) && !state.result];
      const notes = [
        player?.bot && h("span.badge", "Bot"),
        sides.length > 1 && h("span", out.includes(seat) ? "out" : sides[seat]),
        standing(player, rated, result?.ratings?.[seat]),
        away.includes(name) && !result && h("span.warn", "away"),
        onMove && h("span.unseen", "to move"),
      ];
      const who = h(
        "div.clip",
        h("strong", player && !player.guest ? playerLink(name) : name),
        h("small", notes),
      );
      return h(
        "li",
        { class: onMove && "on-move" },
        who,
        state.clocks && h("span.clock", { role: "timer" }),
      );
    };
    const shown = [players, movers, out, result, away, !state.result, !state.clocks];
    refill(this.element, shown, () => seats.map(row));
    this.element.classList.toggle("many", seats.length > 2);
    this.#tick();
  }

  /** Clocks follow the newest state, even while the picture is a move behind. */
  time(state) {
    [this.#state, this.#received] = [state, performance.now()];
    this.#tick();
  }

  stop() {
    clearTimeout(this.#timer);
  }

  #tick() {
    this.stop();
    const { clocks, running, result } = this.#state ?? {};
    if (!clocks) return;
    let pause = Infinity;
    this.element.querySelectorAll(".clock").forEach((face, seat) => {
      const runs = running.includes(seat) && !result;
      const left = clocks[seat] - (runs ? performance.now() - this.#received : 0);
      setText(face, clock(left));
      face.classList.toggle("running", runs);
      face.classList.toggle("low", left < LOW);
      if (runs && left > 0) pause = Math.min(pause, (left % (left < LOW ? 100 : 1000)) + 1);
    });
    if (pause < Infinity) this.#timer = setTimeout(() => this.#tick(), pause);
  }
}

function standing(player, rated, change) {
  if (!change)
    return rated && player?.rating && h("span", rating(player.rating, player.provisional));
  const gain = Math.round(change.after) - Math.round(change.before);
  return [
    h("span", rating(change.after)),
    gain < 0 ? h("span.bad", `${gain}`) : h("span.good", `+${gain}`),
  ];
}
