// The bar at the top of every page.

import { invitation, isInvited } from "./account.js";
import { byId } from "./dom.js";
import { remember } from "./memory.js";
import { askForName } from "./naming.js";

const section = location.pathname.split("/")[1];
for (const link of document.querySelectorAll(".top nav a")) {
  if ([`/${section}`, `/${section}s`].includes(link.pathname))
    link.setAttribute("aria-current", "page");
}

byId("account").addEventListener("click", () => askForName());

// A page with a form for signing in fills that in instead.
const given = !byId("sign-in") && invitation();
if (given) askForName(null, given);
// Pasted into a page that is open already, such a link would change only the address.
addEventListener("hashchange", () => isInvited() && location.reload());

byId("theme").addEventListener("click", () => {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  dataset.theme = (dataset.theme ?? system) === "dark" ? "light" : "dark";
  remember("theme", dataset.theme === system ? null : dataset.theme);
});
