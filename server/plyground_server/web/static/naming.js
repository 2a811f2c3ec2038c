// The dialog for choosing a name, moving it to another device, and signing out.

import { account, knownAccounts, signIn, signOut } from "./account.js";
import { button, h } from "./dom.js";
import { confirmFirst, dialog, field, form } from "./forms.js";
import { complain } from "./notices.js";
import { passwordForm, tokenList } from "./keys.js";
import { playerLink } from "./links.js";

const PLAIN = { autocapitalize: "none", autocomplete: "off", spellcheck: "false" };

export const nameInput = (more) => h("input", { name: "name", maxlength: 40, ...PLAIN, ...more });

/** The browser forgets a guest's token on taking a name. */
export const leftBehind = (guest) =>
  `Your unfinished matches stay with ${guest}. If you take a name now, you give them up.`;

/** `given` is a name and token to fill in. */
export function askForName(reason, given) {
  const me = account();
  const named = me && !me.guest && !given;
  const name = nameInput({ required: true, autofocus: !named, list: "known-names" });
  const token = h("input", { type: "password", ...PLAIN, autocomplete: "current-password" });
  if (given) [name.value, token.value] = [given.name, given.token];
  const submit = async () => {
    await signIn(name.value, token.value);
    location.reload();
  };
  dialog(
    named ? "Your account" : given ? "Sign in" : "Pick a name",
    reason && h("p.problem", reason),
    named ? present(me) : !given && h("p.muted", "With a name you get ratings, and a page of your own."),
    form(
      submit,
      field(named ? "Another name" : "Name", name, me && me.name !== given?.name && `Matches stay with ${me.name}.`),
      h(
        "datalist",
        { id: "known-names" },
        knownAccounts().map((each) => h("option", each.name)),
      ),
      h(
        "details",
        { open: Boolean(given) },
        h("summary", "I have a password or token"),
        field("Password or token", token),
      ),
      h("button.primary", "Use this name"),
    ),
  );
}

function present({ name, token }) {
  const leave = () => signOut().then(() => location.assign("/"), complain);
  const warning = "This browser will forget your token. Only that or a password leads back to you.";
  const shown = h("input", { readonly: true, value: token, onfocus: () => shown.select() });
  return [
    h(
      "div.spread",
      h("p", "You are ", playerLink(name), "."),
      button("Sign out", () => confirmFirst("Sign out?", warning, "Yes, sign out", leave)),
    ),
    h(
      "details",
      h("summary", "Use this name on another device"),
      h(
        "div.stack",
        passwordForm(),
        field("Your token", shown, "It serves in place of a password. Keep it to yourself."),
      ),
    ),
    tokenList(),
  ];
}
