// A table that has not started: who sits there, a way to join them, and the link to pass on.

import { signIn } from "../account.js";
import { button, byId, h } from "../dom.js";
import { field, form } from "../forms.js";
import { foldedRules, whereToPlay } from "../games.js";
import { copyable, qrCode } from "../links.js";
import { leftBehind, nameInput } from "../naming.js";
import { complain } from "../notices.js";

export function waitingRoom(link, game, table) {
  const { match, players, invited, creator } = table;
  const { name } = link.me;
  const [isSeated, isInvited, isHost] = [
    players.includes(name),
    invited.includes(name),
    creator === name,
  ];
  const hasRoom = players.some((player, seat) => !player && !invited[seat]);
  const leave = (type) => () =>
    link.request(type, { match }).then(() => location.assign("/"), complain);
  const seat = (player, n) => {
    const absent = invited[n] ? `${invited[n]} is invited` : "Open seat";
    const side = game.sides.length === players.length ? game.sides[n] : `Player ${n + 1}`;
    return h(
      "li.spread",
      player ? h("strong.clip", player) : h("span.muted.clip", absent),
      h("small", side),
    );
  };
  const title =
    isSeated || isHost ? "Waiting for players" : `${creator ?? "The host"} has opened a table`;
  const seating = h(
    "section.card.stack",
    h("h2", title),
    h("ul.rows", players.map(seat)),
    table.away && h("p.warn", `${creator} has stepped away. Call them back as you sit down.`),
    !isSeated &&
      (hasRoom || isInvited) &&
      (game.tick ? whereToPlay(game) : joinForm(link, match, table.rated)),
    !isSeated && isInvited && button("Decline", leave("decline")),
    (isSeated || isHost) && button(isHost ? "Close the table" : "Leave the table", leave("abort")),
    foldedRules(game),
  );
  const sharing = h(
    "section.card.stack.sharing",
    h("h2", "Invite by link"),
    qrCode(location.pathname),
    copyable(new URL(location.pathname, byId("door").dataset.site).href),
    h("small", "The match starts when the last seat is taken."),
  );
  return [seating, (isSeated || isHost) && hasRoom && sharing];
}

/** A private table shows nothing of itself until one sits down. */
export function privateDoor(link, match) {
  const words = "If you were sent this link to play, take your seat.";
  return h(
    "section.card.stack",
    h("h2", "This match is private"),
    h("p.muted", words),
    joinForm(link, match, false),
  );
}

/** A guest may pick a name on the way in, since a seat cannot change its name later. */
function joinForm(link, match, rated) {
  const name = nameInput({ required: rated, placeholder: !rated && link.me.name });
  const help = rated ? "A rated match needs one." : "Leave it empty to stay a guest.";
  const join = async () => {
    if (name.value.trim()) {
      await signIn(name.value);
      link.renew();
    }
    await link.insist("join", { match });
    await link.insist("watch", { match });
  };
  return form(
    join,
    link.me.guest && field("Your name", name, help),
    link.me.guest && link.me.live.length > 0 && h("p.warn", leftBehind(link.me.name)),
    h("button.primary", "Take a seat"),
  );
}
