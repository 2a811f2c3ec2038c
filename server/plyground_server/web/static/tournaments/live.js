// Keeps the parts of a page that the server words, those with `data-live`, up to date.

import { sleep } from "../connection.js";
import { refill, setText } from "../dom.js";

const LEAST_PAUSE_MS = 700;
/** The pause is this many times what the last fetch took, so that a busy server is asked less. */
const COURTESY = 5;
const HOUR = 3600;

/** Seconds by which the server's clock is ahead of this device's. */
const skew = Number(document.body.dataset.now) - Date.now() / 1000;
export const serverTime = () => Date.now() / 1000 + skew;

let address = location.href;
let isStale = false;
let isFetching = false;

export function takeFrom(path) {
  address = path;
  refresh();
}

export async function refresh() {
  isStale = true;
  if (isFetching) return;
  isFetching = true;
  while (isStale && !document.hidden) {
    const began = performance.now();
    isStale = false;
    await fetchAfresh().catch(() => {}); // when the connection returns, it is asked for again
    await sleep(Math.max(LEAST_PAUSE_MS, COURTESY * (performance.now() - began)));
  }
  isFetching = false;
}

/** Each part stays in place, so it keeps its scroll position, and `refill` keeps the focus. */
async function fetchAfresh() {
  const reply = await fetch(address);
  if (reply.headers.has("Retry-After")) {
    isStale = true;
    await sleep(1000 * reply.headers.get("Retry-After"));
  }
  if (!reply.ok) return;
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  for (const part of document.querySelectorAll("[data-live]")) {
    const fresh = page.getElementById(part.id);
    part.hidden = fresh.hidden;
    refill(part, fresh.innerHTML, () => [...fresh.childNodes]);
  }
  countDown();
}

function countDown() {
  for (const time of document.querySelectorAll("time[data-starts]")) {
    const left = Math.ceil(time.dataset.starts - serverTime());
    const seconds = String(left % 60).padStart(2, "0");
    const far = () =>
      new Date(time.dateTime).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
    setText(
      time,
      left > HOUR ? far() : left > 0 ? `in ${Math.floor(left / 60)}:${seconds}` : "now",
    );
  }
}

document.addEventListener("visibilitychange", () => isStale && refresh());
setInterval(countDown, 250);
countDown();
