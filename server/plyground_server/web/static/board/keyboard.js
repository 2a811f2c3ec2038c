// Plays a board by keyboard, wherever the focus is, so long as nothing else wants the key.

import { isSpokenFor } from "../dom.js";

const ARROWS = { left: [-1, 0], right: [1, 0], up: [0, -1], down: [0, 1] };

/** A key as scenes name it. Shift changes a digit's character, but not its place. */
function keyName({ key = "", code = "" }) {
  const digit = code.match(/^Digit(\d)$/)?.[1];
  return digit ?? (key === " " ? "space" : key.replace(/^Arrow/, "").toLowerCase());
}

export function listenToKeyboard(board) {
  const held = new Set();
  addEventListener("keyup", (event) => held.delete(keyName(event)));
  addEventListener("blur", () => held.clear());
  addEventListener("keydown", (event) => {
    const name = keyName(event);
    if (!board.entry.scene || isSpokenFor(event)) return;
    // A key that is held down moves the cursor, and nothing else.
    if (event.repeat && !ARROWS[name]) return;
    held.add(name);
    if (take(board, name, [...held], event)) event.preventDefault();
  });
}

function take(board, name, held, { shiftKey, target }) {
  const { entry, pad } = board;
  const { actions, flaggable, spots, turned_for: turnedFor } = entry.scene;
  const move = entry.press(held) ?? entry.press([name]);
  const steers = actions.length || pad.pad || (entry.cursor && target === board.element);
  if (move !== null) board.enter(move);
  else if (ARROWS[name] && spots.length && steers) {
    (pad.pad ? pad : entry).steer(...ARROWS[name]);
    board.element.focus({ preventScroll: true });
    board.refresh();
  } else if (pad.spotFor(name)) board.click(pad.spotFor(name), { shifted: shiftKey });
  else if (["enter", "space"].includes(name) && entry.cursor) clickCursor(board);
  else if (name === "f" && flaggable.length && entry.cursor) board.flag(entry.cursor.name);
  else if (["escape", "backspace"].includes(name) && entry.picked.length && !board.waiting)
    board.undo();
  else if (name === "x" && turnedFor.length) board.flip();
  else return false;
  return true;
}

function clickCursor(board) {
  const { entry } = board;
  board.click(entry.cursor.name);
  if (board.waiting || !entry.picked.length) return;
  if (entry.carries) entry.cursor = entry.spots.get([...entry.targets].sort()[0]);
  else if (!entry.targets.size) board.tray.querySelector("button")?.focus();
  board.refresh();
}
