// Why a bot chose its move.

import { fill, h } from "../dom.js";
import { tick } from "../forms.js";
import { recall, remember } from "../memory.js";
import { counted, typed } from "../wording.js";
import { written } from "./moves.js";

/** A search scores a forced win near this, less the moves that it takes. */
export const WIN = 1_000_000;
const MOST_DRAWN = 5;
const MOST_LISTED = 40;

const isText = (value) => typeof value === "string";
const isNumber = Number.isFinite;
const listOf = (fits) => (value) => Array.isArray(value) && value.every(fits);
const isCandidate = (each) =>
  isText(each?.move) &&
  [each.note, each.written].every((words) => isText(words ?? "")) &&
  [each.score, each.probability, each.visits].every((figure) => isNumber(figure ?? 0));
const isPoint = (each) => listOf(isNumber)(each) && each.length === 2;
const FIELDS = new Map(
  Object.entries({
    score: isNumber,
    exact: (value) => typeof value === "boolean",
    depth: isNumber,
    nodes: isNumber,
    seconds: isNumber,
    pv: listOf(isText),
    written: listOf(isText),
    path: listOf(isPoint),
    candidates: listOf(isCandidate),
    rule: isText,
    note: isText,
  }),
);

/** Makes what sense can be made of a stored thought: a bot may have sent anything. */
export function readThought(data) {
  const [thought, others] = [{ pv: [], candidates: [] }, []];
  if (data === null || data === undefined) return thought;
  if (typeof data !== "object" || Array.isArray(data)) return { ...thought, note: typed(data) };
  for (const [key, value] of Object.entries(data)) {
    if (FIELDS.get(key)?.(value)) thought[key] = value;
    else if (value !== null) others.push(`${key}: ${typed(value)}`);
  }
  return { ...thought, note: [thought.note, ...others].filter(Boolean).join("; ") };
}

function formatScore(score) {
  if (Math.abs(score) < 0.005) return "0.00";
  if (Math.abs(score) <= WIN / 2) return `${score > 0 ? "+" : ""}${score.toFixed(2)}`;
  const [result, distance] = [score > 0 ? "win" : "loss", Math.round(WIN - Math.abs(score))];
  return distance > 0 ? `${result} in ${distance}` : result;
}

/** The one figure that says most about a candidate. */
function merit({ probability, score, visits }) {
  if (isNumber(probability)) return `${Math.round(100 * probability)}%`;
  if (isNumber(score)) return formatScore(score);
  return visits?.toLocaleString("en-GB") ?? "";
}

export class Mind {
  #body = h("div.thought");
  #onBoard = tick("Show on the board", recall("candidates", false));
  #played = null;
  element = h(
    "section.card.mind",
    { hidden: true },
    h("h2", "Mind"),
    this.#body,
    this.#onBoard.element,
  );

  constructor(onToggle) {
    this.#onBoard.input.addEventListener("change", ({ target }) => {
      remember("candidates", target.checked);
      onToggle();
    });
  }

  /** The path or the candidates to draw on the board. */
  get ideas() {
    const { path } = readThought(this.#played?.thought);
    if (path?.length) return [{ move: "", path }];
    if (!this.#onBoard.input.checked) return [];
    const weighed = readThought(this.#played?.thought).candidates.slice(0, MOST_DRAWN);
    return weighed.map((each) => ({
      move: each.move,
      label: merit(each),
      strong: each.move === this.#played.move,
    }));
  }

  /** Once there has been a thought the panel stays, so that the page does not jump about. */
  show(who, played) {
    this.#played = played;
    const thought = readThought(played?.thought);
    const { score, exact, depth, nodes, seconds, candidates, rule, note } = thought;
    const line = thought.written?.length ? thought.written : thought.pv;
    this.#onBoard.element.hidden = !candidates.length;
    if ((played?.thought ?? null) === null)
      return fill(this.#body, h("p.muted", "No thought came with this move."));
    const effort = [
      isNumber(depth) && `depth ${depth}`,
      isNumber(nodes) && counted(nodes, "node"),
      isNumber(seconds) && `${seconds.toFixed(2)} s`,
    ];
    this.element.hidden = false;
    fill(
      this.#body,
      h("div.spread", h("span.muted.clip", who), h("strong.clip", written(played))),
      isNumber(score) && h("p.figure", formatScore(score), exact && h("small.good", " proved")),
      rule && h("p", `Rule: ${rule}`),
      h("p.muted", effort.filter(Boolean).join(", ")),
      line.length > 1 && h("p", `Best line: ${line.join(" ")}`),
      note && h("p.muted", note),
      h(
        "ul",
        candidates.slice(0, MOST_LISTED).map((each) => candidateRow(each, played.move)),
      ),
    );
  }
}

function candidateRow(candidate, chosen) {
  const { move, note, visits, probability } = candidate;
  const remark = note || (isNumber(visits) && counted(visits, "visit"));
  const row = h(
    "li",
    { class: move === chosen && "chosen" },
    h("span.clip", written(candidate)),
    h("small.clip", remark),
    merit(candidate),
  );
  row.style.setProperty("--share", `${100 * Math.min(1, Math.max(0, probability ?? 0))}%`);
  return row;
}
