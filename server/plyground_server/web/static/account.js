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

/** Signs in to a name, or claims it if it is free. With no name, becomes a guest. */
export async function signIn(name, token) {
  name = name?.trim().replace(/\s+/g, " ") || null;
  token = token?.trim() || knownAccounts().find((each) => same(each.name, name))?.token;
  const socket = new Socket();
  try {
    const who = adopt(await socket.hello({ name, token }), token);
    await openSession(who);
    return who;
  } finally {
    socket.close();
  }
}

/** Ends the session and forgets the token. */
export async function signOut() {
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
