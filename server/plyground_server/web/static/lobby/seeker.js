// Waits for a quick pairing. A seek lasts as long as a connection, so each new one repeats it.

import { button } from "../dom.js";
import { matchPath } from "../links.js";
import { complain, notice } from "../notices.js";

export class Seeker {
  #link;
  #terms = null;
  #notice = null;

  constructor(link) {
    this.#link = link;
    link.on("paired", ({ match }) => {
      this.#forget();
      location.assign(matchPath(match));
    });
    let known = link.me.live;
    link.on("open", ({ live }) => {
      // A match that is new was paired just as the line went dead.
      const paired = this.#terms && live.find((match) => !known.includes(match));
      known = live;
      if (paired) location.assign(matchPath(paired));
      else if (this.#terms) link.request("seek", this.#terms).catch(complain);
    });
  }

  async seek({ game, options, clock, rated }, words) {
    if (this.#terms) await this.#cancel();
    const terms = { game, options, clock, rated };
    await this.#link.request("seek", terms);
    this.#terms = terms;
    this.#notice = notice(
      `Looking for an opponent: ${words}`,
      button("Cancel", () => this.#cancel().catch(complain)),
    );
  }

  #cancel() {
    this.#forget();
    return this.#link.insist("unseek");
  }

  #forget() {
    this.#notice?.remove();
    this.#terms = this.#notice = null;
  }
}
