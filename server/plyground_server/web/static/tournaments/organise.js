// The dialog that announces a tournament.

import { randomKey } from "../account.js";
import { fill, h } from "../dom.js";
import { chosen, dialog, field, form, select, tick } from "../forms.js";
import { tournamentPath } from "../links.js";
import { clockSelect, optionFields } from "../options.js";
import { serverTime } from "./live.js";

/** Each system's name, what it does, and what its `rounds` are. */
const SYSTEMS = {
  "round-robin": ["Round robin", "Everyone meets everyone.", "Once"],
  gauntlet: [
    "Gauntlet",
    "The first entrant meets all the rest: you, or else the first invited or bot.",
    "Once",
  ],
  swiss: ["Swiss", "Each round pairs like scores. For a large field.", "Enough for a winner"],
};
const STARTS = [
  ["When I say", null],
  ...[2, 5, 10, 30].map((n) => [`In ${n} minutes`, 60 * n]),
  ["At a set time", "at"],
];

export function organise(link, games) {
  const key = randomKey();
  const game = select(games.map((each, index) => [each.title, index]));
  const name = h("input", { maxlength: 80, placeholder: "Optional" });
  const system = select(Object.entries(SYSTEMS).map(([value, [label]]) => [label, value]));
  const rounds = h("input", { type: "number", min: 1, max: 1000 });
  const [clock, start] = [clockSelect([300, 3], { required: true }), select(STARTS)];
  const at = h("input", { type: "datetime-local" });
  const guests = h("input", { placeholder: "Names, with commas between", autocapitalize: "none" });
  const [plays, open] = [tick("I play", true), tick("Anyone else may enter", true)];
  const [pairs, rated] = [
    tick("Pairs: play each pairing from every seat"),
    tick("Rated: with the usual options, and no guests"),
  ];
  const [about, house, settings] = [h("small"), h("fieldset.bots"), h("details")];
  const fields = { system: field("System", system), at: field("Time", at) };
  let bots, options;

  function chooseGame() {
    const info = games[chosen(game)];
    bots = info.house
      .map((each) => each.replace(/^house:/, ""))
      .map((bot) => ({ bot, ...tick(bot) }));
    options = optionFields(info);
    fill(
      house,
      h("legend", "House bots"),
      bots.map((each) => each.element),
    );
    fill(settings, h("summary", "Options"), h("div.stack", options.elements));
    house.hidden = !bots.length;
    const isSolo = info.sides.length === 1;
    fields.system.hidden = about.hidden = pairs.element.hidden = isSolo;
    rated.element.hidden = isSolo || link.me.guest;
    if (isSolo)
      [system.selectedIndex, pairs.input.checked, rated.input.checked] = [0, false, false];
    adapt();
  }

  function adapt() {
    [, about.textContent, rounds.placeholder] = SYSTEMS[chosen(system)];
    at.required = chosen(start) === "at";
    fields.at.hidden = !at.required;
    settings.hidden = rated.input.checked || !options.elements.length;
  }

  function starts() {
    if (chosen(start) !== "at") return chosen(start) && serverTime() + chosen(start);
    const time = new Date(at.value).getTime() / 1000;
    if (!(time > serverTime())) throw new Error("that time has passed");
    return time;
  }

  async function submit() {
    const invited = guests.value
      .split(",")
      .map((each) => each.trim())
      .filter(Boolean);
    const { tournament } = await link.insist("organise", {
      key,
      game: games[chosen(game)].name,
      name: name.value,
      options: rated.input.checked ? {} : options.read(),
      clock: chosen(clock),
      rated: rated.input.checked,
      system: chosen(system),
      rounds: rounds.valueAsNumber || null,
      pairs: pairs.input.checked,
      open: open.input.checked,
      starts: starts(),
      entrants: [
        ...(plays.input.checked ? ["me"] : []),
        ...invited.map((each) => `@${each}`),
        ...bots.filter(({ input }) => input.checked).map(({ bot }) => `house:${bot}`),
      ],
    });
    location.assign(tournamentPath(tournament));
  }

  const body = form(
    submit,
    h("div.pair", field("Game", game), field("Name", name)),
    h("div.pair", fields.system, field("Rounds", rounds)),
    about,
    h("div.pair", field("Clock", clock), field("Start", start)),
    fields.at,
    house,
    field("Invite", guests),
    h(
      "div",
      [plays, open, pairs, rated].map((each) => each.element),
    ),
    settings,
    h("button.primary", "Create"),
  );
  game.addEventListener("input", chooseGame);
  body.addEventListener("input", adapt);
  chooseGame();
  dialog("Create a tournament", body);
}
