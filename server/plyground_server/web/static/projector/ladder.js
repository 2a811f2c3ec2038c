// The leaderboard, of each game that has one in turn.

import { sleep } from "../connection.js";
import { fill, h } from "../dom.js";
import { clock, figure, rating } from "../wording.js";

const TURN_MS = 12_000;
const PLACES = 10;

export async function rotateLadders(link, games, element) {
  for (;;) {
    let isEmpty = true;
    for (const game of games.all) {
      const rows = await standings(link, game);
      if (!rows.length) continue;
      const row = ([name, merit], n) =>
        h("tr", h("td.muted", n + 1), h("td.clip", name), h("td.number", merit));
      fill(element, h("h2", `${game.title} leaders`), h("table", h("tbody", rows.map(row))));
      isEmpty = element.hidden = false;
      await sleep(TURN_MS);
    }
    element.hidden = isEmpty;
    if (isEmpty) await sleep(TURN_MS);
  }
}

async function standings(link, game) {
  const none = { ratings: [], scores: [] };
  const { ratings, scores } = await link
    .insist("ratings", { game: game.name, limit: PLACES })
    .catch(() => none);
  return [
    ...ratings.map((each) => [each.name, rating(each.rating, each.provisional)]),
    ...scores.map((each) => [each.name, `${figure(each.score)} in ${clock(each.ms)}`]),
  ];
}
