// The projector page, which needs no attention. `#boards=N` says how many boards it shows.

import { account } from "../account.js";
import { Connection } from "../connection.js";
import { byId } from "../dom.js";
import { Games } from "../games.js";
import { recall, remember } from "../memory.js";
import { complain } from "../notices.js";
import { tellOfOutages } from "../visit.js";
import { followTournaments } from "./contest.js";
import { rotateLadders } from "./ladder.js";
import { Wall } from "./wall.js";

const USUAL_BOARDS = 6;
const MOST_BOARDS = 16;

/** It is a guest of its own where it may be, so that it sees only what the whole room may. */
async function greet(socket) {
  let refusal;
  for (const { name, token } of [recall("projector"), {}, account()].filter(Boolean)) {
    try {
      const welcome = await socket.hello({ name, token, scenes: true, unlisted: true });
      if (!name) remember("projector", { name: welcome.name, token: welcome.token });
      return welcome;
    } catch (error) {
      if (!["auth", "forbidden"].includes(error.code)) throw error;
      refusal = error;
    }
  }
  throw refusal;
}

/** The browser lets go of the lock whenever the page is hidden. */
function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request().catch(() => {});
}

const link = new Connection(greet);
link.on("refused", complain);
tellOfOutages(link);
stayAwake();
document.addEventListener("visibilitychange", stayAwake);
byId("fullscreen").hidden = !document.fullscreenEnabled;
byId("fullscreen").addEventListener("click", () => document.documentElement.requestFullscreen());

const asked = Number.parseInt(new URLSearchParams(location.hash.slice(1)).get("boards"), 10);
const games = await Games.of(link);
new Wall(link, games, byId("wall"), asked > 0 ? Math.min(asked, MOST_BOARDS) : USUAL_BOARDS);
rotateLadders(link, games, byId("ladder"));
followTournaments(link, byId("leaders"));
