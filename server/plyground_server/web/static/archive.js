// The little that the server's own pages leave to the browser: local time, and signing in.

import { account, invitation, signIn } from "./account.js";
import { byId } from "./dom.js";
import { sentence } from "./wording.js";

for (const time of document.querySelectorAll("time[data-local]")) {
  const then = new Date(time.dateTime);
  const thisYear = then.getFullYear() === new Date().getFullYear();
  const rest = thisYear ? { hour: "2-digit", minute: "2-digit" } : { year: "numeric" };
  time.textContent = then.toLocaleString("en-GB", { day: "numeric", month: "short", ...rest });
}

const form = byId("sign-in");
if (form) {
  const name = byId("sign-in-name");
  const given = invitation();
  if (given) [name.value, byId("sign-in-token").value] = [given.name, given.token];
  if (account()?.guest === false) name.value ||= account().name;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    try {
      await signIn(name.value, byId("sign-in-token").value);
      location.reload();
    } catch (error) {
      byId("sign-in-problem").textContent = sentence(error.message);
    }
  });
}
