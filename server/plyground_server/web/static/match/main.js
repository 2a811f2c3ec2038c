// The match page: one address to be invited by, play, watch and review.

import { chat } from "../chat.js";
import { byId, closeButton, h, refill } from "../dom.js";
import { Games } from "../games.js";
import { receiveInvitations } from "../invitations.js";
import { matchPath } from "../links.js";
import { notice } from "../notices.js";
import { visit } from "../visit.js";
import { outcome, sentence } from "../wording.js";
import { Play } from "./play.js";
import { privateDoor, waitingRoom } from "./waiting.js";

const match = decodeURIComponent(location.pathname.split("/")[2]);
const link = visit({ scenes: true, text: true });
const gamesToCome = Games.of(link);
receiveInvitations(link, gamesToCome);
byId("chat").append(chat(link, match));
const games = await gamesToCome;
const known = new Set(link.me.live);
let play = null;

function head(terms) {
  const game = games.named(terms.game);
  byId("title").textContent = game.title;
  byId("terms").textContent = games.conditions(terms);
  document.title = `${game.title} · Plyground`;
  return game;
}

function showDoor(data, draw) {
  if (!play) refill(byId("door"), data, draw);
}

async function showRefusal({ code, message }) {
  // A finished match whose rules are gone still has its record.
  const asked = code === "unavailable" && link.request("record", { match }).catch(() => null);
  const record = await asked;
  const kept = record?.result && [
    h("p", `${record.players.join(" vs ")}. ${outcome(record.players, record.result)}`),
    h("a.button", { href: `${matchPath(match)}/download`, download: "" }, "Download"),
  ];
  if (kept) head(record);
  const home = h("a.button", { href: "/" }, "Go to the lobby");
  const apology = () => h("section.card.stack", h("p", sentence(message)), ...(kept || []), home);
  showDoor(code, code === "forbidden" ? () => privateDoor(link, match) : apology);
}

/** Another of the visitor's matches has begun, and its clock may be running. */
function tellOfStart({ match: other, game, seat, result }) {
  if (seat === null || result || known.has(other)) return;
  known.add(other);
  const go = h("a.button.primary", { href: matchPath(other) }, "Play");
  const shown = notice(
    `Your match of ${games.named(game).title} has started.`,
    go,
    closeButton("Later", () => shown.remove()),
  );
}

link.on("table", (table) => {
  if (table.match !== match || table.status !== "open") return;
  showDoor([table, link.me.name], () => waitingRoom(link, head(table), table));
});

link.on("state", (state) => {
  if (state.match !== match) return tellOfStart(state);
  if (state.result && state.players.includes(null)) {
    head(state);
    return showRefusal({
      message: `the table has closed: ${state.result.detail ?? "nobody came"}`,
    });
  }
  byId("door").hidden = true;
  play ??= new Play(link, head(state), state);
  play.receive(state);
});

const watch = () => link.insist("watch", { match }).catch(showRefusal);
link.whenOpen(watch);
// A sleeping phone's own time stands still, so its clocks would be behind.
link.on("woken", watch);
