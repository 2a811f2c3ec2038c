// The shapes of plyground/scene.py, with the defaults that the wire leaves out.

const PAINTED = { fill: null, stroke: null, weight: 0.03 };
const DEFAULTS = {
  rect: { ...PAINTED, radius: 0 },
  disc: PAINTED,
  polygon: PAINTED,
  line: { stroke: "ink", weight: 0.03 },
  text: { size: 0.4, fill: "ink", align: "centre", bold: false, mono: false },
  image: {},
  grid: { cell: 1, fill: "board-light", alternate: null, stroke: null, weight: 0.03 },
  sprite: { size: 1 },
  card: { width: 1, height: 1.4, text: "", ink: "black", art: null, face_up: true },
};
const MOST_SHAPES = 20_000;

const whole = (shape) => ({ id: null, trail: [], opacity: 1, ...DEFAULTS[shape.t], ...shape });
/** Without the kinds of a later release. */
const wholes = (shapes) =>
  shapes
    .filter(({ t }) => t in DEFAULTS)
    .slice(0, MOST_SHAPES)
    .map(whole);

export const rect = (x, y, width, height, more) =>
  whole({ t: "rect", x, y, width, height, ...more });
export const disc = (x, y, radius, more) => whole({ t: "disc", x, y, radius, ...more });
export const polygon = (points, more) => whole({ t: "polygon", points, ...more });
export const line = (points, stroke, weight, more) =>
  whole({ t: "line", points, stroke, weight, ...more });
export const text = (x, y, words, more) => whole({ t: "text", x, y, text: words, ...more });

/** A scene from the wire with every field filled in, and nothing of an absurd size. */
export function readScene(sent) {
  const isSane = [sent.width, sent.height].every((side) => side >= 1e-3 && side <= 1e6);
  const scene = {
    spots: [],
    actions: [],
    art: {},
    turned_for: [],
    caption: "",
    flaggable: [],
    ...sent,
  };
  if (!isSane) Object.assign(scene, { width: 8, height: 8, shapes: [], spots: [] });
  return {
    ...scene,
    shapes: wholes(scene.shapes),
    spots: scene.spots
      .map(([name, x, y, width = 1, height = 1]) => ({ name, x, y, width, height }))
      .filter(({ width, height }) => width > 0 && height > 0),
    actions: scene.actions.map((action) => ({ clicks: [], keys: [], label: "", ...action })),
    art: new Map(Object.entries(scene.art).map(([name, parts]) => [name, wholes(parts)])),
    labels: new Map(Object.entries(scene.labels ?? {})),
    pad: scene.pad ? { empty: [], written: [], fixed: [], groups: [], ...scene.pad } : null,
  };
}

/** A state's scene. Unless it is `playable`, it takes no input. */
export function sceneOf({ scene, result }, playable) {
  const apology = text(4, 1, "The server could not draw this game.");
  const read = readScene(scene ?? { width: 8, height: 2, shapes: [apology] });
  if (result && result.reason !== "rules") read.caption = ""; // the rules think that play goes on
  return playable ? read : { ...read, actions: [], flaggable: [], pad: null };
}

/** Things on the table turn over, and are lifted while they move. */
export const isThing = ({ t }) => t === "sprite" || t === "card" || t === "disc";

export const anchor = (shape) => (shape.points ? (shape.points[0] ?? [0, 0]) : [shape.x, shape.y]);

export const centre = (spot) => [spot.x + spot.width / 2, spot.y + spot.height / 2];

export function holds(spot, [x, y]) {
  return x >= spot.x && x < spot.x + spot.width && y >= spot.y && y < spot.y + spot.height;
}

/** The spots that a move passes through, legal here or not; none if it names none. */
export function trace(scene, move) {
  const spots = new Map(scene.spots.map((spot) => [spot.name, spot]));
  const found = (names) => names.map((name) => spots.get(name)).filter(Boolean);
  const action = scene.actions.find((each) => each.move === move && each.clicks.length);
  if (action) return found(action.clicks);
  if (!spots.size) return [];
  const [cell] = move.split("="); // what is written there is not a place
  if (spots.has(cell)) return found([cell]);
  const names = [...spots.keys()]
    .sort((a, b) => b.length - a.length)
    .map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"))
    .join("|");
  if (/\w\w/.test(move.replace(new RegExp(names, "g"), " "))) return [];
  return found(move.match(new RegExp(`(?:${names})(?!\\d)`, "g")) ?? []);
}
