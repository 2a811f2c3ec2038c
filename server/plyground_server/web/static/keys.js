// The parts of the account's dialog that set a password, and list and revoke tokens.

import { account, ask } from "./account.js";
import { button, h } from "./dom.js";
import { field, form } from "./forms.js";
import { sentence } from "./wording.js";

export function passwordForm() {
  // Password managers file it under the name.
  const name = h("input", { hidden: true, autocomplete: "username", value: account().name });
  const input = h("input", { type: "password", required: true, autocomplete: "new-password" });
  const done = h("small", { role: "status" });
  const submit = async () => {
    done.textContent = "";
    await ask("password", { password: input.value });
    input.value = "";
    done.textContent = "Your password is set.";
  };
  const help = "At least 8 characters. Enter it there with your name.";
  return form(submit, name, field("New password", input, help), h("button", "Set password"), done);
}

export function tokenList() {
  const [rows, problem] = [h("div.stack"), h("p.problem", { role: "alert" })];
  const fail = (error) => (problem.textContent = sentence(error.message));
  const load = async () => rows.replaceChildren(...(await ask("tokens")).tokens.map(row));

  function row({ id, label, created, current }) {
    const day = new Date(1000 * created).toLocaleDateString("en-GB", { dateStyle: "medium" });
    const revoke = () => ask("revoke", { token: id }).then(load).catch(fail);
    return h(
      "div.spread",
      h("span", `${label ?? "first sign-in"}, ${day}`),
      current ? h("span.muted", "This browser") : button("Revoke", revoke),
    );
  }

  const ontoggle = ({ target }) => target.open && load().catch(fail);
  return h("details", { ontoggle }, h("summary", "Where I am signed in"), rows, problem);
}
