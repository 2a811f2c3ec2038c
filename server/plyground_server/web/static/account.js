// Who this browser is. Its tokens stay in storage, and a session tells the server's own pages.

import { recall, remember } from "./memory.js";
import { Socket, lost } from "./socket.js";

/** `{ name, token, guest }`, or null before the first visit. */
export const account = () => recall("account");

/** The names whose tokens this browser holds, the latest first. */
export const knownAccounts = () => recall("accounts", []);

/** 128 random bits. `crypto.randomUUID` would need HTTPS, which a games night lacks. */
export function randomKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

const linked = () => new URLSearchParams(location.hash.slice(1));

export const isInvited = () => linked().has("token");

/** The name and token in a link that the operator has issued. They leave the address at once. */
export function invitation() {
  if (!isInvited()) return null;
  const fields = linked();
  history.replaceState(null, "", location.pathname + location.search);
  return { name: fields.get("name") ?? "", token: fields.get("token") };
}

/** Signs in to a name, by a password or token if this browser has none, or claims a free one. */
export async function signIn(name, secret) {
  name = name?.trim().replace(/\s+/g, " ") || null;
  const token = secret?.trim() || knownAccounts().find((each) => same(each.name, name))?.token;
  const login = secret?.trim() ? { password: secret, device: "browser" } : {};
  const socket = new Socket();
  try {
    const who = adopt(await socket.hello({ name, token, ...login }), token);
    await openSession(who);
    return who;
  } finally {
    socket.close();
  }
}

/** Makes one request as this browser's account, on any page. */
export async function ask(type, fields) {
  const [socket, { name, token }] = [new Socket(), account()];
  try {
    await socket.hello({ name, token });
    return await socket.request(type, fields);
  } finally {
    socket.close();
  }
}

/** Ends the session and forgets the token. */
export async function signOut() {
  // One that came by password is this browser's alone, and should not outlive its use here.
  const listed = await ask("tokens").catch(() => null);
  const own = listed?.tokens.find((each) => each.current && each.label === "browser");
  if (own) await ask("revoke", { token: own.id }).catch(() => {});
  await session({ method: "DELETE" });
  remember("accounts", others(account()?.name));
  remember("account", null);
}

/** Keeps the account that the reply to `hello` names. */
export function adopt(welcome, token) {
  const who = { name: welcome.name, token: welcome.token ?? token, guest: welcome.guest };
  remember("account", who);
  if (!who.guest) remember("accounts", [who, ...others(who.name)]);
  return who;
}

export function openSession({ name, token }) {
  const headers = { "Content-Type": "application/json" };
  return session({ method: "POST", headers, body: JSON.stringify({ name, token }) });
}

async function session(request) {
  const reply = await fetch("/session", request).catch(() => Promise.reject(lost()));
  if (reply.ok) return;
  const refusal = await reply.json().catch(() => ({}));
  throw new Error(refusal.message ?? "the server refused to change who is signed in");
}

const same = (a, b) => a?.toLowerCase() === b?.toLowerCase();
const others = (name) => knownAccounts().filter((each) => !same(each.name, name));
