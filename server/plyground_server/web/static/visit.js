// What each live page begins with: a connection as this browser's account.

import { account, adopt, openSession } from "./account.js";
import { Connection } from "./connection.js";
import { byId } from "./dom.js";
import { askForName } from "./naming.js";
import { notice, toast } from "./notices.js";
import { escort } from "./tournaments/escort.js";
import { sentence } from "./wording.js";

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
  escort(link);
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
