// The lobby's matches: the visitor's own, those that want a player, and those to watch.

import { button, byId, h, refill } from "../dom.js";
import { matchPath } from "../links.js";
import { complain } from "../notices.js";
import { series } from "../wording.js";

const MOST_LIVE = 30;

/** `playing` has the latest state of each of the visitor's live matches. */
export function drawLists({ link, games, seeker, tables, playing }) {
  const me = link.me.name;
  const isMine = ({ players, creator, status }) =>
    players.includes(me) || (status === "open" && creator === me);
  const isFree = ({ players, invited }) =>
    players.some((name, seat) => !name && [null, me].includes(invited[seat]));
  const open = tables.all.filter((table) => table.status === "open");
  const live = tables.all.filter((table) => table.status === "live" && !isMine(table));

  const row = (terms, names, action) => {
    const what = h("div.clip", h("strong", games.named(terms.game).title), " ", names);
    return h("li.spread", h("div.clip", what, h("small", games.conditions(terms))), action);
  };
  const toMatch = (table, words, isUrgent) => {
    // On a phone there is room for one name, and the visitor knows their own.
    const others = table.players.filter((name) => name && name !== me);
    const names = table.players.includes(me)
      ? others.length > 0 && `vs ${series(others)}`
      : others.join(" vs ") || table.creator;
    return row(
      table,
      names,
      h(isUrgent ? "a.button.primary" : "a.button", { href: matchPath(table.match) }, words),
    );
  };
  const toJoin = (table) => {
    const { match } = table;
    const join = () =>
      link.insist("join", { match }).then(() => location.assign(matchPath(match)), complain);
    if (games.named(table.game).tick || (table.rated && link.me.guest))
      return toMatch(table, "Look");
    return row(
      table,
      series(table.players.filter(Boolean)) || table.creator,
      button("Join", join, "primary"),
    );
  };
  const toAccept = (seek) => {
    const { title } = games.named(seek.game);
    const accept = () => seeker.seek(seek, `${title}, ${games.conditions(seek)}`).catch(complain);
    return row(
      seek,
      series(seek.players.map(({ name }) => name)),
      button("Play", accept, "primary"),
    );
  };

  const own = [...playing.values()];
  const seeks = tables.seeks.filter(
    ({ players, game }) => players.some(({ name }) => name !== me) && !games.named(game).tick,
  );
  list(
    "mine",
    [
      ...own.map((state) =>
        toMatch(state, state.legal.length ? "Your move" : "Return", state.legal.length),
      ),
      ...open.filter(isMine).map((table) => toMatch(table, "Waiting")),
    ],
    [own.map(({ match }) => match), open.filter(isMine)],
  );
  const wanting = open.filter((table) => !isMine(table) && !table.away && isFree(table));
  list("wanted", [...seeks.map(toAccept), ...wanting.map(toJoin)], [seeks, wanting]);
  list(
    "live",
    live.slice(0, MOST_LIVE).map((table) => toMatch(table, "Watch")),
    live.slice(0, MOST_LIVE),
  );
}

function list(id, rows, data) {
  byId(id).hidden = !rows.length;
  refill(byId(id).querySelector("ul"), [data, rows.map((row) => row.textContent)], () => rows);
}
