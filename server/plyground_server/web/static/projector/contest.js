// The standings of the tournament that the address names, or else of the newest live one.

import { refresh, takeFrom } from "../tournaments/live.js";

/** How long the final standings stay up. */
const RESULT_MS = 300_000;

export function followTournaments(link, element) {
  const pinned = new URLSearchParams(location.search).get("tournament");
  let shown = pinned;
  let timer;

  async function choose() {
    const live = pinned
      ? []
      : (await link.insist("tournaments", { over: false })).tournaments.filter(
          ({ status }) => status === "live",
        );
    if (live.length && !live.some(({ tournament }) => tournament === shown)) {
      clearTimeout(timer);
      shown = live[0].tournament;
    }
    if (!shown) return;
    const { standings } = await link.insist("standings", { tournament: shown, follow: true });
    takeFrom(`/projector?tournament=${encodeURIComponent(shown)}`);
    note(standings);
  }

  function note({ tournament: { tournament, status } }) {
    if (pinned || tournament !== shown || status !== "over") return;
    clearTimeout(timer);
    timer = setTimeout(() => ([shown, element.hidden] = [null, true]), RESULT_MS);
  }

  // After a failure, the next news or connection tries again.
  const retry = () => choose().catch(() => {});
  link.whenOpen(retry);
  link.on(
    "tournament",
    ({ tournament, status }) =>
      (tournament === shown ? status === "over" : status === "live") && retry(),
  );
  link.on("standings", refresh);
}
