// One WebSocket, with each request matched to its reply.

const VERSION = 1;

/** The server's `error`, or with the code `lost`, a socket that closed before the reply. */
class Refused extends Error {
  constructor({ code, message, retry_after: retryAfter }) {
    super(message);
    Object.assign(this, { code, retryAfter });
  }
}

export const lost = () => new Refused({ code: "lost", message: "the server cannot be reached" });

export class Socket {
  /** When a message last came, by `performance.now()`. */
  heard = performance.now();
  #ws;
  #onClose;
  #unsent = [];
  #waiting = new Map();
  #count = 0;

  constructor(onEvent = () => {}, onClose = () => {}) {
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    this.#onClose = onClose;
    this.#ws = new WebSocket(`${scheme}://${location.host}/ws`, "plyground.json");
    this.#ws.onopen = () => this.#unsent.splice(0).forEach((text) => this.#ws.send(text));
    this.#ws.onclose = () => this.close();
    this.#ws.onmessage = ({ data }) => {
      this.heard = performance.now();
      const message = JSON.parse(data);
      if (message.t !== "ok" && message.t !== "error") return onEvent(message);
      const asker = this.#waiting.get(message.id);
      this.#waiting.delete(message.id);
      if (message.t === "ok") asker?.resolve(message);
      else asker?.reject(new Refused(message));
    };
  }

  hello(fields) {
    return this.request("hello", { v: VERSION, ...fields });
  }

  request(t, fields = {}) {
    if (!this.#ws) return Promise.reject(lost());
    const id = ++this.#count;
    const text = JSON.stringify({ ...fields, t, id });
    if (this.#ws.readyState === WebSocket.CONNECTING) this.#unsent.push(text);
    else this.#ws.send(text);
    return new Promise((resolve, reject) => this.#waiting.set(id, { resolve, reject }));
  }

  /** It does not wait for the closing handshake, which a dead line never answers. */
  close() {
    const ws = this.#ws;
    if (!ws) return;
    this.#ws = ws.onopen = ws.onmessage = ws.onclose = null;
    ws.close();
    this.#onClose();
    for (const { reject } of this.#waiting.values()) reject(lost());
  }
}
