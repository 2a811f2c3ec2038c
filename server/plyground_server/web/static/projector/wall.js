// Chooses the matches on show: it fills free places, and gives every match its turn.

import { Tables } from "../lobby/tables.js";
import { Screen } from "./screen.js";

const RESULT_MS = 8_000;
const TURN_MS = 45_000;

export class Wall {
  #link;
  #games;
  #element;
  #places;
  #tables;
  #screens = new Map();
  /** When each live match last left the wall. */
  #rested = new Map();

  constructor(link, games, element, places) {
    [this.#link, this.#games, this.#element, this.#places] = [link, games, element, places];
    this.#tables = new Tables(link, () => this.#arrange());
    link.on("state", (state) => this.#screens.get(state.match)?.receive(state));
    link.on("open", () => [...this.#screens.keys()].forEach((match) => this.#watch(match)));
    setInterval(() => this.#arrange(), 1000);
    new ResizeObserver(() => this.#fit()).observe(element);
  }

  #arrange() {
    const [now, screens, me] = [performance.now(), this.#screens, this.#link.me.name];
    // A seat's own view would give away its secrets.
    const isPublic = ({ game, players, private: hidden }) =>
      !hidden && !(players.includes(me) && this.#games.named(game).secret);
    const live = this.#tables.all.filter((table) => table.status === "live" && isPublic(table));
    const rest = ({ match }) => this.#rested.get(match) ?? 0;
    const people = ({ seats }) => seats.filter((player) => !player.bot).length;
    this.#rested = new Map(live.map((table) => [table.match, rest(table)]));
    const queue = live
      .filter(({ match }) => !screens.has(match))
      .sort((a, b) => rest(a) - rest(b) || people(b) - people(a));
    // With nothing else to show, the last result stays up.
    for (const [match, { ended }] of screens) {
      if (ended !== null && now - ended > RESULT_MS && live.length) this.#drop(match);
    }
    const [[oldest, screen] = []] = screens;
    const isCrowded = screens.size === this.#places && queue.length;
    if (isCrowded && screen.ended === null && now - screen.since > TURN_MS) this.#drop(oldest);
    for (const table of queue.slice(0, this.#places - screens.size)) this.#add(table);
    this.#fit();
  }

  /** A newcomer takes the place that was freed, so that the other boards stay where they are. */
  #add({ match, game }) {
    const taken = [...this.#screens.values()].map(({ element }) => Number(element.style.order));
    const screen = new Screen(this.#games.named(game));
    screen.element.style.order = [...Array(this.#places).keys()].find(
      (place) => !taken.includes(place),
    );
    this.#screens.set(match, screen);
    this.#element.append(screen.element);
    this.#watch(match);
  }

  #watch(match) {
    this.#link.insist("watch", { match }).catch(() => this.#drop(match));
  }

  #drop(match) {
    this.#screens.get(match)?.remove();
    this.#screens.delete(match);
    this.#rested.set(match, performance.now());
    this.#link.request("unwatch", { match }).catch(() => {}); // a lost connection watches nothing
  }

  /** As many columns as make a square board largest. */
  #fit() {
    const [count, { clientWidth: width, clientHeight: height }] = [
      this.#screens.size || 1,
      this.#element,
    ];
    const side = (columns) => Math.min(width / columns, height / Math.ceil(count / columns) - 110);
    const best = Array.from({ length: count }, (_, n) => n + 1).reduce((a, b) =>
      side(b) > side(a) ? b : a,
    );
    this.#element.style.setProperty("--columns", best);
  }
}
