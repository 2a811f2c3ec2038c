// Who is online.

import { button, h, refill } from "../dom.js";
import { playerLink } from "../links.js";

const MOST_LISTED = 200;

export class People {
  element = h("ul.rows.people");
  #link;
  #invite;
  #online = new Map();

  /** `invite` is called with the name of somebody whom the visitor wants to play. */
  constructor(link, invite) {
    [this.#link, this.#invite] = [link, invite];
    link.on("presence", (person) => {
      if (person.online) this.#online.set(person.name, person);
      else this.#online.delete(person.name);
      this.#draw();
    });
    link.whenOpen(async () => {
      const { players } = await link.insist("who", { limit: MOST_LISTED });
      this.#online = new Map(players.map((person) => [person.name, person]));
      this.#draw();
    });
  }

  /** Everybody else. House bots are played through the set-up instead. */
  get names() {
    const isOther = (name) => name !== this.#link.me.name && !name.startsWith("house:");
    return [...this.#online.keys()]
      .filter(isOther)
      .sort((a, b) => a.localeCompare(b))
      .slice(0, MOST_LISTED);
  }

  #draw() {
    const row = (name) => {
      const { bot, guest } = this.#online.get(name);
      const invite = button("Invite", () => this.#invite(name), "quiet");
      invite.setAttribute("aria-label", `Invite ${name}`);
      return h(
        "li.spread",
        h("span.clip", guest ? name : playerLink(name), bot && [" ", h("span.badge", "Bot")]),
        invite,
      );
    };
    const { names } = this;
    refill(this.element, names, () =>
      names.length ? names.map(row) : h("li.muted", "Nobody else yet."),
    );
  }
}
