// The site's addresses, and ways to hand one to somebody else.

import { button, h } from "./dom.js";
import { toast } from "./notices.js";

export const matchPath = (id) => `/match/${encodeURIComponent(id)}`;

export const tournamentPath = (id) => `/tournament/${encodeURIComponent(id)}`;

export const isAt = (path) => location.pathname.replace(/\/$/, "") === path;

export function playerLink(name) {
  const isPathStep = name === "." || name === "..";
  return h(
    "a",
    { href: `/players${isPathStep ? "?name=" : "/"}${encodeURIComponent(name)}` },
    name,
  );
}

export function qrCode(path) {
  const src = `/qr.svg?path=${encodeURIComponent(path)}`;
  return h("img.qr", { src, alt: "A QR code of the link", width: 200, height: 200 });
}

/** A link in a field, with a button that copies it. */
export function copyable(link) {
  const input = h("input", { readonly: true, value: link, "aria-label": "Link" });
  const copy = () => {
    input.select();
    // `navigator.clipboard` would need HTTPS.
    toast(document.execCommand("copy") ? "The link is copied." : "Copy the selected link.");
  };
  return h("div.inline", input, button("Copy", copy));
}
