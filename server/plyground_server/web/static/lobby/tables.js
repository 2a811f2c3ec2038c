// The open and live matches, kept up to date.

export class Tables {
  #known = new Map();
  /** The waiting seeks. */
  seeks = [];

  constructor(link, onChange) {
    let news = [];
    link.on("table", (table) => {
      news?.push(table);
      this.#note(table);
      onChange();
    });
    link.on("seeks", ({ seeks }) => {
      this.seeks = seeks;
      onChange();
    });
    link.whenOpen(async () => {
      news = [];
      const page = await link.insist("lobby").catch(() => link.renew());
      if (!page) return;
      const { matches, seeks } = page;
      this.#known.clear();
      for (const table of [...matches.reverse(), ...(news ?? [])]) this.#note(table);
      [this.seeks, news] = [seeks, null];
      onChange();
    });
  }

  /** The newest first. */
  get all() {
    return [...this.#known.values()].reverse();
  }

  #note(table) {
    if (table.status === "over") this.#known.delete(table.match);
    else this.#known.set(table.match, table);
  }
}
