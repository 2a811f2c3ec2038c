// The dialog that starts a match.

import { randomKey } from "../account.js";
import { h, refill } from "../dom.js";
import { chosen, dialog, field, form, select, tick } from "../forms.js";
import { foldedRules, whereToPlay } from "../games.js";
import { matchPath } from "../links.js";
import { recall, remember } from "../memory.js";
import { clockSelect, optionFields } from "../options.js";
import { capital } from "../wording.js";

/** Each kind of opponent: its name, and the words on the button. */
const OPPONENTS = {
  house: ["The computer", "Play"],
  open: ["Open a table, and invite by link", "Open the table"],
  seek: ["Quick pairing with anyone", "Find an opponent"],
  named: ["Invite somebody by name", "Invite"],
};

const botLabel = (name) => capital(name.replace(/(\D)(\d+)$/, "$1 $2"));

/** Each game remembers how it was last set up. `invitee` is somebody to invite, if that is known. */
export function setUp({ link, games, seeker, people }, game, invitee) {
  const rules = foldedRules(game);
  if (game.tick) return dialog(game.title, whereToPlay(game), rules);
  const last = recall(`setup.${game.name}`, {});
  const kinds = Object.keys(OPPONENTS).filter((each) => each !== "house" || game.house.length);
  const kind = select(
    kinds.map((each) => [OPPONENTS[each][0], each]),
    invitee ? "named" : last.kind,
  );
  const bots = game.house.map((name) => name.replace(/^house:/, ""));
  const bot = select(
    bots.map((name) => [botLabel(name), name]),
    last.bot ?? bots[Math.floor(bots.length / 3)],
  );
  const name = h("input", {
    value: invitee,
    list: "people",
    autocomplete: "off",
    autocapitalize: "none",
  });
  const [clock, rated] = [clockSelect(last.clock), tick("Rated", last.rated)];
  const secluded = tick("Private: only its players see it", last.private);
  const options = optionFields(game, last.options);
  const [sides, start] = [h("div"), h("button.primary", { autofocus: true })];
  const fields = {
    kind: field("Opponent", kind),
    bot: field("Strength", bot),
    name: field("Name", name),
    rated: rated.element,
  };
  const seatCount = () =>
    Math.min(64, Math.max(1, Math.floor(options.read().seats) || game.sides.length));

  function adapt() {
    const [count, usual] = [seatCount(), !Object.keys(options.read()).length];
    const against = count > 1 && chosen(kind);
    const sideName = (seat) =>
      count === game.sides.length ? game.sides[seat] : `Player ${seat + 1}`;
    const seats = Array.from({ length: count }, (_, seat) => [sideName(seat), seat]);
    refill(sides, count, () => field("You play", select([["By lot", null], ...seats], last.seat)));
    fields.kind.hidden = fields.rated.hidden = !against;
    fields.bot.hidden = against !== "house";
    fields.name.hidden = against !== "named";
    sides.hidden = !against || against === "seek";
    secluded.element.hidden = against === "seek";
    name.required = against === "named";
    const hindrance = link.me.guest ? "a name" : usual ? null : "the usual options";
    rated.input.disabled = Boolean(hindrance);
    rated.input.checked &&= !hindrance;
    rated.element.lastChild.textContent = hindrance ? `Rated (needs ${hindrance})` : "Rated";
    start.textContent = against ? OPPONENTS[against][1] : "Play";
  }

  async function submit() {
    const [count, seat] = [seatCount(), chosen(sides.querySelector("select"))];
    const against = count > 1 && chosen(kind);
    const terms = {
      game: game.name,
      options: options.read(),
      clock: chosen(clock),
      rated: rated.input.checked,
    };
    terms.private = secluded.input.checked;
    remember(`setup.${game.name}`, {
      ...terms,
      seat,
      kind: chosen(kind),
      bot: bot.value && chosen(bot),
    });
    if (against === "seek") {
      await seeker.seek(terms, `${game.title}, ${games.conditions(terms)}`);
    } else {
      const seats = others(against, count - 1);
      seats.splice(seat ?? Math.floor(Math.random() * count), 0, "me");
      const { match } = await link.insist("create", { ...terms, seats, key: randomKey() });
      location.assign(matchPath(match));
    }
    shown.close();
  }

  /** A house bot takes only one seat, so the next in strength take the rest. */
  function others(against, count) {
    let wanted = against === "named" ? [`@${name.value.trim()}`] : [];
    if (against === "house") {
      const gap = (each) => Math.abs(bots.indexOf(each) - bots.indexOf(chosen(bot)));
      wanted = [...bots].sort((a, b) => gap(a) - gap(b)).map((each) => `house:${each}`);
    }
    return Array.from({ length: count }, (_, n) => wanted[n] ?? "open");
  }

  const body = form(
    submit,
    fields.kind,
    h("div.pair", fields.bot, fields.name, sides, field("Clock", clock)),
    h(
      "datalist",
      { id: "people" },
      people.names.map((each) => h("option", each)),
    ),
    h("div", fields.rated, secluded.element),
    options.elements.length > 0 &&
      h(
        "details",
        { open: Object.keys(last.options ?? {}).length > 0 },
        h("summary", "Options"),
        h("div.stack", options.elements),
      ),
    rules,
    start,
  );
  body.addEventListener("input", adapt);
  adapt();
  const shown = dialog(game.title, body);
  return shown;
}
