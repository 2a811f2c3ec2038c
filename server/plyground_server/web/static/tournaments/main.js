// One tournament's page. The server words the standings; this adds what the visitor can do.

import { button, byId, fill, h, refill } from "../dom.js";
import { chosen, confirmFirst, dialog, field, form, select } from "../forms.js";
import { Games, whereToPlay } from "../games.js";
import { receiveInvitations } from "../invitations.js";
import { copyable } from "../links.js";
import { askForName } from "../naming.js";
import { complain } from "../notices.js";
import { visit } from "../visit.js";
import { refresh } from "./live.js";

const tournament = decodeURIComponent(location.pathname.split("/")[2]);
fill(byId("link"), copyable(byId("link").textContent));
const link = visit();
const gamesToCome = Games.of(link);
receiveInvitations(link, gamesToCome);
const games = await gamesToCome;
let latest;

const sender = (type) => () => link.insist(type, { tournament }).catch(complain);
const asking = (question, detail, yes, type) => () =>
  confirmFirst(question, detail, yes, sender(type));

function show({ tournament: about }) {
  const { status, reason, open, organiser, entrants, invited } = (latest = about);
  const me = link.me.name;
  const part = {
    isIn: entrants.includes(me),
    isInvited: invited.includes(me),
    isInCharge: organiser === me,
  };
  refill(byId("actions"), [status, reason, open, part], () => {
    if (reason) return status === "over" ? [] : h("p", "No more games will begin.");
    const [game, buttons] = [
      games.named(about.game),
      [...ownButtons(about, part), ...(part.isInCharge ? organisersButtons(about) : [])],
    ];
    return [
      advice(about, part),
      game.tick && whereToPlay(game),
      buttons.length > 0 && h("div.buttons", buttons),
    ];
  });
  refresh();
}

function advice({ open, rated }, { isIn, isInvited }) {
  const [name, keep] = [h("bdi", link.me.name), h("b", "Keep this page open")];
  if (isIn)
    return h(
      "p",
      "You have entered as ",
      name,
      ". ",
      keep,
      ": it takes you to each game, and without it you count as absent.",
    );
  if (!open && !isInvited) return h("p", "It takes no other entrants.");
  if (rated && link.me.guest) return h("p", "It is rated, so you need a name to enter.");
  return h("p", isInvited ? "You are invited" : "You can enter", " as ", name, ".");
}

function ownButtons({ status, open, rated }, { isIn, isInvited }) {
  const warned = asking(
    "Withdraw?",
    "You lose the games that have been drawn for you.",
    "Yes, withdraw",
    "withdraw",
  );
  if (isIn) return [button("Withdraw", status === "open" ? sender("withdraw") : warned)];
  if (!open && !isInvited) return [];
  return [
    !(rated && link.me.guest) && button("Enter", sender("enter"), "primary"),
    link.me.guest && button("Pick a name", () => askForName()),
    isInvited && button("Decline", sender("withdraw")),
  ].filter(Boolean);
}

function organisersButtons({ status }) {
  const remove = button("Remove an entrant", removeEntrant);
  if (status === "live") {
    return [
      remove,
      button(
        "Stop",
        asking(
          "Stop the tournament?",
          "No more games begin. Those in progress count.",
          "Yes, stop it",
          "stop",
        ),
      ),
    ];
  }
  const callOff = asking("Call the tournament off?", null, "Yes, call it off", "stop");
  return [remove, button("Call off", callOff), button("Start now", sender("begin"), "primary")];
}

function removeEntrant() {
  const names = [...latest.entrants, ...latest.invited].filter((name) => name !== link.me.name);
  const who = select(names.map((name) => [name, name]));
  const remove = () =>
    link.insist("withdraw", { tournament, name: chosen(who) }).then(() => shown.close());
  const body = names.length
    ? form(remove, field("Entrant", who), h("button.danger", "Remove"))
    : h("p", "Nobody else has entered.");
  const shown = dialog("Remove an entrant", body);
}

link.on("standings", show);
link.whenOpen(() =>
  link
    .insist("standings", { tournament, follow: true })
    .then(({ standings }) => show(standings), complain),
);
