// Invitations to matches and tournaments. Each shows until it is answered, but not on its own page.

import { button, closeButton } from "./dom.js";
import { isAt, matchPath, tournamentPath } from "./links.js";
import { complain, notice } from "./notices.js";

/** Call it before the connection opens, since those that are waiting come at once. */
export function receiveInvitations(link, gamesToCome) {
  toMatches(link, gamesToCome);
  toTournaments(link);
}

function toMatches(link, gamesToCome) {
  const shown = new Map();
  const drop = (match) => {
    shown.get(match)?.remove();
    shown.delete(match);
  };
  link.on("invite", async (table) => {
    const [games, { match }] = [await gamesToCome, table];
    const accept = () =>
      link.insist("join", { match }).then(() => location.assign(matchPath(match)));
    const decline = () => link.request("decline", { match });
    const words = `${table.creator ?? "The host"} invites you to ${games.named(table.game).title}`;
    drop(match);
    if (isAt(matchPath(match))) return;
    shown.set(match, ask(`${words} (${games.conditions(table)}).`, accept, decline));
  });
  link.on("table", ({ match, status }) => status !== "open" && drop(match));
  link.on("down", () => [...shown.keys()].forEach(drop));
}

function toTournaments(link) {
  const shown = new Map();
  link.on("tournament", ({ tournament, name, organiser, invited }) => {
    const path = tournamentPath(tournament);
    if (!invited.includes(link.me.name) || isAt(path)) return shown.get(tournament)?.remove();
    if (shown.has(tournament)) return;
    const accept = () => link.insist("enter", { tournament }).then(() => location.assign(path));
    const decline = () => link.insist("withdraw", { tournament });
    const words = `${organiser} invites you to the tournament “${name}”.`;
    shown.set(tournament, ask(words, accept, decline));
  });
}

function ask(words, accept, decline) {
  const close = () => asking.remove();
  const answer = (act) => () => act().catch(complain).finally(close);
  const asking = notice(
    words,
    button("Accept", answer(accept), "primary"),
    button("Decline", answer(decline)),
    closeButton("Later", close),
  );
  return asking;
}
