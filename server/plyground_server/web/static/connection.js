// A connection that comes back by itself, and notices a line that has silently died.

import { Socket } from "./socket.js";

const QUIET_MS = 10_000;
const OVERDUE_MS = 2_000;
const PONG_MS = 5_000;
const LONGEST_PAUSE_MS = 5_000;
const PASSING = ["lost", "unavailable", "rate_limited"];
const MOST_TRIES = 5;
/** Of a longer `retry_after`, in seconds, the visitor is told instead. */
const LONGEST_WAIT = 10;

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * `greet(socket)` says hello and returns the reply. Besides the protocol's events there are `open`,
 * with that reply, on which to ask again for whatever is followed; `woken`, when the page is back
 * in sight on the same socket; `down`; and `refused`, the last.
 */
export class Connection {
  /** The latest reply to `hello`. */
  me = null;
  #greet;
  #listeners = new Map();
  #socket = null;
  #isOpen = false;
  #stopped = false;
  #awaiting = [];
  #failures = 0;
  #retry = 0;
  /** When the server said that it would take a `hello` again, by `performance.now()`. */
  #notBefore = 0;

  constructor(greet) {
    this.#greet = greet;
    const wake = () => !document.hidden && this.#wake();
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
    addEventListener("pageshow", ({ persisted }) => persisted && wake());
    addEventListener("pagehide", () => this.#socket?.close());
    setInterval(
      () => performance.now() - this.#socket?.heard > QUIET_MS && this.#probe(),
      QUIET_MS / 2,
    );
    this.#connect();
  }

  on(type, listener) {
    this.#listeners.set(type, [...(this.#listeners.get(type) ?? []), listener]);
  }

  /** Calls `listener` now if the connection is open, and each time that it opens. */
  whenOpen(listener) {
    this.on("open", listener);
    if (this.#isOpen) listener(this.me);
  }

  /** Says hello again, after a change of account. */
  renew() {
    this.#notBefore = 0;
    this.#socket?.close();
    this.#connect();
  }

  /** Waits for the connection, and sends a request once. */
  async request(type, fields) {
    while (!this.#isOpen) await new Promise((resolve) => this.#awaiting.push(resolve));
    const overdue = setTimeout(() => this.#probe(), OVERDUE_MS);
    return this.#socket.request(type, fields).finally(() => clearTimeout(overdue));
  }

  /** Sends a request again after a failure that may pass. It must be harmless to repeat. */
  async insist(type, fields) {
    for (let tries = 1; ;) {
      try {
        return await this.request(type, fields);
      } catch (error) {
        const isPassing = PASSING.includes(error.code) && (error.retryAfter ?? 0) <= LONGEST_WAIT;
        if (!isPassing || tries === MOST_TRIES) throw error;
        if (error.code !== "lost") await sleep(1000 * (error.retryAfter ?? 0.25 * tries++));
      }
    }
  }

  async #connect() {
    if (this.#socket || this.#stopped) return;
    clearTimeout(this.#retry);
    const early = this.#notBefore - performance.now();
    if (early > 0) {
      this.#retry = setTimeout(() => this.#connect(), early);
      return;
    }
    const socket = new Socket(
      (event) => (event.t === "dismissed" ? this.#stop(event) : this.#emit(event.t, event)),
      () => this.#closed(),
    );
    this.#socket = socket;
    try {
      this.me = await this.#greet(socket);
    } catch (error) {
      this.#stopped = !PASSING.includes(error.code);
      this.#notBefore = performance.now() + 1000 * (error.retryAfter ?? 0);
      socket.close();
      if (this.#stopped) this.#emit("refused", error);
      return;
    }
    if (this.#socket !== socket) return;
    this.#isOpen = true;
    this.#failures = 0;
    this.#emit("open", this.me);
    for (const resume of this.#awaiting.splice(0)) resume();
  }

  #stop(why) {
    this.#stopped = true;
    this.#socket?.close();
    this.#emit("refused", why);
  }

  #closed() {
    this.#socket = null;
    this.#isOpen = false;
    if (this.#stopped) return;
    // The jitter keeps a roomful of phones from all coming back in the same instant.
    const pause =
      Math.min(LONGEST_PAUSE_MS, 250 * 2 ** this.#failures++) * (0.5 + Math.random() / 2);
    this.#retry = setTimeout(() => this.#connect(), pause);
    this.#emit("down");
  }

  #wake() {
    if (!this.#socket) return this.#connect();
    this.#probe();
    if (this.#isOpen) this.#emit("woken");
  }

  #probe() {
    const [socket, asked] = [this.#socket, performance.now()];
    if (!socket) return;
    socket.request("ping").catch(() => {});
    setTimeout(() => socket.heard < asked && socket.close(), PONG_MS);
  }

  #emit(type, event) {
    for (const listener of this.#listeners.get(type) ?? []) listener(event);
  }
}
