// Plays a board by tap, click and drag.

import { UNIT } from "../scene/svg.js";

/** Pixels that the pointer must travel for a press to become a drag. */
const SLACK = 6;
/** The click that follows a drop comes within this time. */
const ECHO_MS = 50;

export function listenToPointer(board) {
  const { element, entry } = board;
  const nameAt = ({ target }) => target.dataset.spot ?? null;
  const pointAt = ({ clientX, clientY }) => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
      element.getScreenCTM().inverse(),
    );
    return [x / UNIT, y / UNIT];
  };
  let [press, touch, dropped] = [null, false, -Infinity];

  element.addEventListener("pointerdown", (event) => {
    const name = nameAt(event);
    const inHand = entry.carries && name === entry.picked.at(-1);
    const lifts =
      inHand || (entry.starts.has(name) && !(entry.picked.length && entry.targets.has(name)));
    touch = event.pointerType === "touch";
    entry.cursor = null;
    press =
      lifts && !event.button && !board.waiting ? { name, inHand, event, dragging: false } : null;
  });

  element.addEventListener("pointermove", (event) => {
    if (!press) return;
    const travelled = Math.hypot(
      event.clientX - press.event.clientX,
      event.clientY - press.event.clientY,
    );
    if (!press.dragging && travelled >= SLACK) {
      press.dragging = true;
      element.setPointerCapture(event.pointerId);
      if (!press.inHand) board.click(press.name);
    }
    if (press.dragging && board.carried) board.picture.hold(board.carried, pointAt(event));
  });

  const release = (event) => {
    const wasDragging = press?.dragging;
    press = null;
    if (!wasDragging) return;
    dropped = event.timeStamp;
    const point = pointAt(event);
    const [name, origins] = [entry.spotAt(point)?.name, new Map([[board.carried, point]])];
    const lands = event.type === "pointerup" && entry.carries && entry.targets.has(name);
    if (lands) board.click(name, { origins });
    else board.settle(origins);
  };
  element.addEventListener("pointerup", release);
  element.addEventListener("pointercancel", release);

  // A finger on a piece drags it. Anywhere else it scrolls the page, and so makes no move.
  element.addEventListener("touchmove", (event) => press && event.preventDefault(), {
    passive: false,
  });

  element.addEventListener("click", (event) => {
    if (event.timeStamp - dropped > ECHO_MS)
      board.click(nameAt(event), { touch, shifted: event.shiftKey });
  });

  element.addEventListener("contextmenu", (event) => {
    if (!entry.picked.length && !entry.scene.flaggable.length) return;
    event.preventDefault();
    board.flag(nameAt(event));
  });
}
