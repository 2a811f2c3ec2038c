// Steps through a finished match. The address follows, so that it links to the move on show.

import { button, byId, fill, h, iconButton, isSpokenFor, setAttributes } from "../dom.js";
import { chosen, field, select } from "../forms.js";
import { matchPath } from "../links.js";
import { seatName } from "../wording.js";
import { wholeRecord } from "./moves.js";
import { Graph, describeVerdict, fortunes, summarise, verdictsOf } from "./study.js";
import { Tape } from "./tape.js";

const THOUGHT_TICKS = 12;
const AUTOPLAY_MS = 900;
/** Safari refuses a page that rewrites its address more often. */
const ADDRESS_MS = 350;
const [PLAY, PAUSE] = ["M8 5v14l11-7z", "M9 5v14M15 5v14"];

export class Review {
  #game;
  #stage;
  #final;
  #tape;
  #verdicts;
  #graph = null;
  #verdict = h("div.verdict");
  #slider = h("input", { type: "range", min: 0, "aria-label": "Move" });
  #counter = h("small.counter");
  #player = iconButton("Autoplay", PLAY, () => this.#autoplay(!this.#playing));
  #playing = 0;
  #shownAt;
  #addressing = 0;

  static async open(link, game, stage, final) {
    const { match } = final;
    const [record, { analysis }] = await Promise.all([
      wholeRecord(link, match),
      link.insist("annotations", { match }),
    ]);
    return new Review(link, game, stage, final, record, analysis);
  }

  constructor(link, game, stage, final, record, analysis) {
    [this.#game, this.#stage, this.#final] = [game, stage, final];
    const tape = (this.#tape = new Tape(link, record, (at, state) => this.#show(at, state)));
    this.#verdicts = verdictsOf(analysis, tape.steps);
    this.#shownAt = tape.length;
    [tape.at, tape.seat] = [tape.length, final.seat ?? (game.secret ? 0 : null)];
    stage.moves.show(tape.steps, (ply) => this.#go(tape.placeOf(ply)), this.#verdicts);
    stage.mind.element.hidden = tape.steps.every(({ played }) => played.thought === null);
    this.#followAddress();
    if (tape.length) this.#addControls();
    this.#addStudy();
    addEventListener("hashchange", () => this.#followAddress());
  }

  #addControls() {
    const tape = this.#tape;
    const by = (places) => () => this.#go(tape.at + places);
    const keys = new Map([
      ["ArrowLeft", by(-1)],
      ["ArrowRight", by(1)],
      ["PageUp", by(-10)],
      ["PageDown", by(10)],
      ["Home", by(-Infinity)],
      ["End", by(Infinity)],
      [" ", () => this.#autoplay(!this.#playing)],
      ["m", () => this.#nextMark()],
    ]);
    this.#stage.board.entry.cursor = null;
    addEventListener("keydown", (event) => {
      if (!keys.has(event.key) || isSpokenFor(event)) return;
      event.preventDefault();
      keys.get(event.key)();
    });
    setAttributes(this.#slider, {
      max: tape.length,
      oninput: () => this.#go(this.#slider.valueAsNumber),
    });
    this.#slider.value = tape.at;
    fill(
      byId("controls"),
      iconButton("First move", "M7 6v12M17 6l-6 6 6 6", by(-Infinity)),
      iconButton("Previous move", "M15 6l-6 6 6 6", by(-1)),
      this.#player,
      iconButton("Next move", "M9 6l6 6-6 6", by(1)),
      iconButton("Last move", "M17 6v12M7 6l6 6-6 6", by(Infinity)),
      this.#slider,
      this.#counter,
    );
  }

  #addStudy() {
    const [tape, verdicts, { players, sides, match }] = [this.#tape, this.#verdicts, this.#final];
    const { seat, points } = fortunes(tape, verdicts);
    if (points.length > 1) {
      const title = `${verdicts.size ? "Winning chances" : "Score"} for ${seatName(sides.length > 1 ? sides : players, seat)}`;
      this.#graph = new Graph(title, points, tape.length, (at) => this.#go(at));
    }
    const views = players.map((_, each) => [seatName(players, each), each]);
    const view = select(views, tape.seat);
    view.addEventListener("change", () => this.#go(tape.at, chosen(view)));
    const isMarked = [...verdicts.values()].some((each) => each.mark);
    const download =
      tape.length > 0 &&
      h("a.button", { href: `${matchPath(match)}/download`, download: "" }, "Download");
    fill(
      byId("study"),
      verdicts.size > 0 && this.#verdict,
      this.#graph?.element,
      this.#game.secret && players.length > 1 && field("As seen by", view),
      download &&
        h("div.buttons", isMarked && button("Next mark", () => this.#nextMark()), download),
    );
  }

  #followAddress() {
    const asked = new URLSearchParams(location.hash.slice(1));
    const number = (name) => (/^\d+$/.test(asked.get(name)) ? Number(asked.get(name)) : null);
    const [ply, seat, tape] = [number("ply"), number("seat"), this.#tape];
    tape.go(
      ply === null ? tape.length : tape.placeOf(ply),
      seat !== null && seat < this.#final.players.length ? seat : tape.seat,
    );
    this.#slider.value = tape.at;
  }

  #go(at, seat) {
    this.#autoplay(false);
    this.#wind(at, seat);
  }

  #wind(at, seat) {
    const tape = this.#tape;
    tape.go(at, seat);
    this.#slider.value = tape.at;
    const view = this.#game.secret && tape.seat !== null ? `&seat=${tape.seat}` : "";
    clearTimeout(this.#addressing);
    this.#addressing = setTimeout(
      () => history.replaceState(null, "", `#ply=${tape.plies[tape.at]}${view}`),
      ADDRESS_MS,
    );
  }

  #autoplay(wanted) {
    const tape = this.#tape;
    const step = () =>
      tape.at < tape.length ? this.#wind(this.#shownAt + 1) : this.#autoplay(false);
    clearInterval(this.#playing);
    this.#playing = wanted ? setInterval(step, 1000 * this.#game.tick || AUTOPLAY_MS) : 0;
    if (wanted) this.#wind(tape.at < tape.length ? tape.at + 1 : 0);
    this.#player.querySelector("path").setAttribute("d", wanted ? PAUSE : PLAY);
    this.#player.setAttribute("aria-pressed", String(wanted));
  }

  #nextMark() {
    const { steps, at } = this.#tape;
    const marked = steps.flatMap((step, n) => (this.#verdicts.get(step.own)?.mark ? [n + 1] : []));
    this.#go(marked.find((place) => place > at) ?? marked[0] ?? at);
  }

  #show(at, replayed) {
    const [stage, tape, final, moved] = [this.#stage, this.#tape, this.#final, at - this.#shownAt];
    const state =
      at === tape.length ? { ...replayed, result: final.result, clocks: final.clocks } : replayed;
    const step = tape.steps[at - 1];
    const verdict = this.#verdicts.get(step?.own);
    this.#shownAt = at;
    if (moved || state.seat !== this.#stage.seat)
      stage.show(state, false, {
        animate: Math.abs(moved) === 1 && !this.#game.tick,
        forward: moved > 0,
      });
    stage.players.show(state, { result: final.result });
    stage.players.time({ ...state, running: [] });
    stage.moves.point(step?.ply);
    // In a real-time game, a plan is made for more than one tick.
    const recent = this.#game.tick ? tape.steps.slice(Math.max(0, at - THOUGHT_TICKS), at) : [];
    const thinker = recent.findLast(({ played }) => played.thought !== null) ?? step;
    stage.mind.show(thinker && seatName(final.players, thinker.played.seat), thinker?.played);
    stage.suggest(verdict?.mark ? [{ move: verdict.line[0], label: "Better", strong: true }] : []);
    fill(
      this.#verdict,
      verdict ? describeVerdict(verdict, step.played) : summarise(this.#verdicts, tape),
    );
    this.#graph?.point(at);
    this.#counter.textContent = `${at} / ${tape.length}`;
    const moves = step ? tape.record.moves.slice(step.own - 1, step.ply) : [];
    if (moved)
      stage.announce(
        final,
        moves,
        !step && "The start",
        verdict?.mark && this.#verdict.textContent,
      );
  }
}
