// On any live page: the way to each of the visitor's tournament games, and back.

import { button } from "../dom.js";
import { isAt, matchPath, tournamentPath } from "../links.js";
import { notice } from "../notices.js";

const RESULT_MS = 5_000;

export function escort(link) {
  /** The visitor's tournament games that are in progress. */
  const playing = new Set();
  let isLeaving = false;
  link.on("down", () => (isLeaving = false));
  link.on("state", ({ match, tournament, seat, seats, result, out }) => {
    // A bot that runs under the visitor's name plays its own games.
    if (!tournament || seat === null || seats[seat].bot) return;
    if (!result && !out.includes(seat)) playing.add(match);
    else if (playing.delete(match) && isAt(matchPath(match))) returnTo(tournament);
    const here = [...playing].find((each) => isAt(matchPath(each)));
    const next = here ?? [...playing].find((each) => !visited().includes(each));
    if (!next || isLeaving) return;
    noteVisit(next);
    isLeaving = !here;
    if (isLeaving) location.assign(matchPath(next));
  });
}

/** A tab goes to each game once, so that the visitor is free to leave it. */
function visited() {
  try {
    return JSON.parse(sessionStorage.getItem("plyground.escorted")) ?? [];
  } catch {
    return [];
  }
}

function noteVisit(match) {
  const earlier = visited().filter((each) => each !== match);
  try {
    sessionStorage.setItem("plyground.escorted", JSON.stringify([match, ...earlier].slice(0, 20)));
  } catch {
    // Without storage, every page leads to the game until it is over.
  }
}

function returnTo(tournament) {
  const timer = setTimeout(() => location.assign(tournamentPath(tournament)), RESULT_MS);
  const stay = () => {
    clearTimeout(timer);
    shown.remove();
  };
  const shown = notice("Going back to the tournament…", button("Stay here", stay));
  // The next game has begun meanwhile, or the visitor has followed a link.
  addEventListener("beforeunload", stay, { once: true });
}
