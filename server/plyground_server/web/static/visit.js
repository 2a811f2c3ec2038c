// What each live page begins with: a connection, who is here, and the list of games.

import { account, adopt, openSession } from "./account.js";
import { Connection } from "./connection.js";
import { button, byId, closeButton } from "./dom.js";
import { matchPath } from "./links.js";
import { askForName } from "./naming.js";
import { complain, notice, toast } from "./notices.js";
import { attendTournaments } from "./tournaments/attend.js";
import { conditions, sentence } from "./wording.js";

/** A connection that is back within this time is not worth a word. */
const BLINK_MS = 1200;

/** Connects as this browser's account, or as a new guest. `wishes` go into `hello`. */
export function visit(wishes) {
  const link = new Connection((socket) => greet(socket, { ...wishes, sleeps: true }));
  link.on("refused", ({ message, reason }) =>
    askForName(sentence(message), reason === "revoked" && { name: link.me?.name ?? "", token: "" }),
  );
  // Another tab has changed who this browser is.
  addEventListener(
    "storage",
    () => link.me && account()?.name !== link.me.name && location.reload(),
  );
  tellOfOutages(link);
  attendTournaments(link);
  return link;
}

async function greet(socket, wishes) {
  const { name, token, guest } = account() ?? {};
  let welcome;
  try {
    welcome = await socket.hello({ name, token, ...wishes });
  } catch (error) {
    if (error.code !== "auth" || !name) throw error;
    // The server may have another database now. The token stays among the known accounts.
    welcome = await socket.hello(wishes);
    if (!guest) toast(`${sentence(error.message)} You are a guest for now.`);
  }
  byId("account").textContent = welcome.name;
  // Play does not need the session, and the next connection tries again.
  openSession(adopt(welcome, token)).catch(() => {});
  return welcome;
}

export function tellOfOutages(link) {
  let timer, shown;
  const clear = () => {
    clearTimeout(timer);
    shown?.remove();
    timer = shown = null;
  };
  link.on("down", () => {
    timer ??= setTimeout(() => (shown = notice("The connection is lost. Trying again…")), BLINK_MS);
  });
  link.on("open", clear);
  link.on("refused", clear);
}

/** The server's games. One that it no longer has is known by its name alone. */
export class Games {
  static async of(link) {
    return new Games((await link.insist("games")).games);
  }

  constructor(all) {
    this.all = all.sort((a, b) => a.title.localeCompare(b.title));
  }

  named(name) {
    const known = this.all.find((game) => game.name === name);
    return known ?? { name, title: name, rules: "", options: {}, sides: [], house: [] };
  }

  /** The clock, rating and unusual options of a listing, a seek or a state. */
  conditions(terms) {
    return conditions(terms, this.named(terms.game).options);
  }
}

/** Shows each invitation until it is answered, except one to the match that is `here`. */
export function receiveInvitations(link, gamesToCome, here) {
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
    const answer = (act) => () =>
      act()
        .catch(complain)
        .finally(() => drop(match));
    const words = `${table.creator ?? "The host"} invites you to ${games.named(table.game).title}`;
    drop(match);
    if (match === here) return;
    const answers = [
      button("Accept", answer(accept), "primary"),
      button("Decline", answer(decline)),
      closeButton("Later", () => drop(match)),
    ];
    shown.set(match, notice(`${words} (${games.conditions(table)}).`, answers));
  });
  link.on("table", ({ match, status }) => status !== "open" && drop(match));
  link.on("down", () => [...shown.keys()].forEach(drop));
}
