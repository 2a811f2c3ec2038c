// A game's tile. Its picture is fetched as it comes into sight, so more games add little weight.

import { h } from "../dom.js";
import { Picture } from "../scene/picture.js";
import { readScene } from "../scene/shapes.js";
import { paragraphs } from "../wording.js";

export function tile(game, onclick) {
  const cover = h("span.cover");
  const lookout = new IntersectionObserver(
    (sightings) => {
      if (!sightings.some((each) => each.isIntersecting)) return;
      // After a failure the tile works without its picture, and the next sighting tries again.
      draw(cover, game.name).then(
        () => lookout.disconnect(),
        () => {},
      );
    },
    { rootMargin: "200px" },
  );
  lookout.observe(cover);
  const [summary] = paragraphs(game.rules)[0].match(/^.*?[.?!](?= |$)|^.*/);
  const words = h("span.words", h("strong", game.title), h("small", summary));
  return h("button.tile", { type: "button", "aria-label": game.title, onclick }, cover, words);
}

async function draw(cover, name) {
  const scene = await (await fetch(`/api/cover/${encodeURIComponent(name)}`)).json();
  if (!scene) return;
  const picture = new Picture();
  picture.show(readScene(scene));
  cover.replaceChildren(picture.element);
}
