// The list of tournaments, and the way to a new one.

import { byId } from "../dom.js";
import { Games } from "../games.js";
import { receiveInvitations } from "../invitations.js";
import { visit } from "../visit.js";
import { refresh } from "./live.js";
import { organise } from "./organise.js";

const link = visit();
const gamesToCome = Games.of(link);
receiveInvitations(link, gamesToCome);
link.whenOpen(() => link.insist("lobby", { limit: 1 }).then(refresh, () => link.renew()));
link.on("tournament", refresh);
link.on("table", ({ status }) => status === "over" && !byId("live").hidden && refresh());

// A real-time game cannot be played in a browser.
const games = (await gamesToCome).all.filter((game) => !game.tick);
byId("create").hidden = !games.length;
byId("create").addEventListener("click", () => organise(link, games));
