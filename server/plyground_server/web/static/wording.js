// Words for clocks, players and results, as the other clients have them.

export const CHANCE = -1;

/** An imported result may say anything, even `constructor`. */
const table = (entries) => Object.assign(Object.create(null), entries);

const HOW = table({
  rules: "",
  recorded: ", as recorded",
  resign: " by resignation",
  forfeit: " by forfeit",
  timeout: " on time",
  agreement: " by agreement",
  abandoned: " by abandonment",
  limit: " at the move limit",
});
/** Where the game's own scores decide, as they do at the deadline of a race. */
const WITH_MARGIN = table({
  rules: ", {}",
  recorded: ", {}, as recorded",
  timeout: ", {}, as time runs out",
  limit: " at the move limit, {}",
});
/** A bot with one of these faults resigns, but not by choice. */
const FAULTS = table({ crash: "crashed", illegal: "moved illegally", timeout: "took too long" });
const SOLO_VERDICT = table({ won: "wins", lost: "loses" });
const SOLO_ENDING = table({
  rules: "finishes",
  resign: "gives up",
  timeout: "runs out of time",
  abandoned: "leaves",
  limit: "reaches the move limit",
});

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const sentence = (message) => capital(message) + (/[.?!]$/.test(message) ? "" : ".");

export const series = (words) => new Intl.ListFormat("en-GB").format(words);

export const counted = (n, noun) => `${n.toLocaleString("en-GB")} ${noun}${n === 1 ? "" : "s"}`;

export const paragraphs = (text) => text.split("\n\n").map((part) => part.replace(/\s+/g, " "));

export const figure = (score) => Number(score.toPrecision(6));

export const rating = (value, provisional) => `${Math.round(value)}${provisional ? "?" : ""}`;

export function seatName(players, seat) {
  return seat === CHANCE ? "Chance" : (players[seat] ?? `Player ${seat + 1}`);
}

/** Time left: `1:02:03`, `4:05`, or `0:09.4` once tenths matter. */
export function clock(ms) {
  const tenths = Math.max(0, Math.floor(ms / 100));
  if (tenths < 100) return `0:0${(tenths / 10).toFixed(1)}`;
  const [hours, minutes, seconds] = [36000, 600, 10].map((unit) => Math.floor(tenths / unit));
  const two = (n) => String(n % 60).padStart(2, "0");
  return hours ? `${hours}:${two(minutes)}:${two(seconds)}` : `${minutes}:${two(seconds)}`;
}

/** `Untimed`, `5 min` or `3 min + 2 s`. */
export function pace(control) {
  if (!control) return "Untimed";
  const [base, increment] = control;
  const start = base % 60 ? `${base} s` : `${base / 60} min`;
  return increment ? `${start} + ${increment} s` : start;
}

/** An option's value as it is typed. */
export const typed = (value) => (typeof value === "string" ? value : JSON.stringify(value));

/** `5 min · Unrated · rounds=20`, with only the options that are not the `usual` ones. */
export function conditions({ clock: control, rated, options }, usual = {}) {
  const unusual = Object.entries(options)
    .filter(([key, value]) => typed(value) !== typed(usual[key]))
    .map(([key, value]) => `${key}=${typed(value)}`);
  return [pace(control), rated ? "Rated" : "Unrated", unusual.join(", ")]
    .filter(Boolean)
    .join(" · ");
}

/** The seats that won: none in a draw, or in a match that was not played out. */
export function winners({ scores, detail }) {
  if (scores.length === 1) return detail === "won" ? [0] : [];
  const best = [...scores.keys()].filter((seat) => scores[seat] === Math.max(...scores));
  return best.length === scores.length ? [] : best;
}

/** A result as a sentence, such as `ada wins on time.` */
export function outcome(players, result) {
  if (result.reason === "resign" && FAULTS[result.detail])
    return forfeit(players, result, FAULTS[result.detail]);
  const told = result.detail && !SOLO_VERDICT[result.detail];
  return `${verdict(players, result)}${told ? ` (${result.detail})` : ""}.`;
}

function forfeit(players, { scores }, fault) {
  if (players.length === 1)
    return `${seatName(players, 0)} ${fault}, with score ${figure(scores[0])}.`;
  const best = winners({ scores });
  const culprit = players.length === 2 && best.length ? seatName(players, 1 - best[0]) : "a bot";
  return `${verdict(players, { scores, reason: "forfeit" })}: ${culprit} ${fault}.`;
}

function verdict(players, result) {
  const { scores, reason, detail } = result;
  if (reason === "aborted") return "The match was aborted";
  if (reason === "void") return "The result is void";
  if (reason === "unfinished") return "Unfinished";
  if (scores.length === 1) {
    const ending = SOLO_VERDICT[detail] ?? SOLO_ENDING[reason] ?? "stops";
    return `${seatName(players, 0)} ${ending} with score ${figure(scores[0])}`;
  }
  let how = HOW[reason] ?? ` (${reason})`;
  // Scores that only stand for win, draw and loss would say nothing new.
  const plain = scores.every((score) => [-1, 0, 0.5, 1].includes(score));
  if (WITH_MARGIN[reason] && !plain) {
    const margin = [...scores].sort((a, b) => b - a).map(figure);
    how = WITH_MARGIN[reason].replace("{}", margin.join(" to "));
  }
  const best = winners(result).map((seat) => seatName(players, seat));
  return best.length ? `${series(best)} ${best.length === 1 ? "wins" : "win"}${how}` : `Draw${how}`;
}
