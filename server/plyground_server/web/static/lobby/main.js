// The first page: the games, the tables and who is here.

import { signIn } from "../account.js";
import { chat } from "../chat.js";
import { button, byId, fill, h } from "../dom.js";
import { dialog, form } from "../forms.js";
import { Games } from "../games.js";
import { receiveInvitations } from "../invitations.js";
import { matchPath } from "../links.js";
import { leftBehind, nameInput } from "../naming.js";
import { refresh } from "../tournaments/live.js";
import { visit } from "../visit.js";
import { drawLists } from "./lists.js";
import { People } from "./people.js";
import { Seeker } from "./seeker.js";
import { setUp } from "./setup.js";
import { Tables } from "./tables.js";
import { tile } from "./tile.js";

const link = visit();
const gamesToCome = Games.of(link);
const lobby = { link, playing: new Map() };
let isDue = false;

/** Once a frame at most, since a busy server tells of many tables a second. */
function redraw() {
  if (isDue || !lobby.tables) return;
  isDue = true;
  requestAnimationFrame(() => {
    isDue = false;
    drawLists(lobby);
  });
}

function invite(name) {
  const pick = (game) => () => {
    asking.close();
    setUp(lobby, game, name);
  };
  const shared = lobby.games.all.filter((game) => game.sides.length > 1 && !game.tick);
  const asking = dialog(
    `Invite ${name} to…`,
    h(
      "div.buttons",
      shared.map((game) => button(game.title, pick(game))),
    ),
  );
}

function welcome({ name, guest }) {
  const input = nameInput({ required: true, placeholder: "Your name", "aria-label": "Your name" });
  const rename = () => signIn(input.value).then(() => location.reload());
  const words = h("p", "You can play as ", h("strong", name), ", or pick a name to get ratings.");
  fill(
    byId("welcome"),
    words,
    form(rename, h("div.inline", input, h("button.primary", "Use this name"))),
    h("p.warn", leftBehind(name)),
  );
  byId("welcome").hidden = !guest;
}

link.on("down", () => lobby.playing.clear());
link.on("state", (state) => {
  if (state.result || state.seat === null) lobby.playing.delete(state.match);
  else lobby.playing.set(state.match, state);
  redraw();
});
// A table that the visitor sat down at has filled, and its clock may be running.
link.on("table", ({ match, status, players }) => {
  const wasWaiting = lobby.tables?.all.some(
    (table) => table.match === match && table.players.includes(link.me.name),
  );
  if (status === "live" && wasWaiting && players.includes(link.me.name))
    location.assign(matchPath(match));
});
link.on("tournament", refresh);
link.on("open", refresh);
link.on("table", ({ status }) => status === "over" && !byId("unfinished").hidden && refresh());
receiveInvitations(link, gamesToCome);
byId("chat").append(chat(link));

lobby.games = await gamesToCome;
lobby.seeker = new Seeker(link);
lobby.tables = new Tables(link, redraw);
lobby.people = new People(link, invite);
byId("online").append(lobby.people.element);
fill(
  byId("games"),
  lobby.games.all.map((game) => tile(game, () => setUp(lobby, game))),
);
welcome(link.me);
