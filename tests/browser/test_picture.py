"""The pages' own copies of the core's drawing and wording, held to the originals."""

import io
import re
from random import Random
from xml.etree import ElementTree

import msgspec
import PIL.Image
import pytest

pytest.importorskip("playwright", reason="the extra `browser` is not installed")

from plyground import Card, Disc, Grid, Image, Line, Polygon, Rect, Scene, Sprite, Text, registry
from plyground._common import phrases
from plyground.playthrough import Playthrough
from plyground.protocol import Result
from plyground.svg import to_svg

pytestmark = pytest.mark.slow

PIL.Image.new("RGB", (2, 2), "red").save(_png := io.BytesIO(), "PNG")
_PARTS = (
    Image(-0.3, -0.2, 0.5, 0.4, _png.getvalue(), opacity=0.5),
    Rect(-0.4, -0.4, 0.8, 0.5, 0.1, fill="#12ab34", stroke="ink", opacity=0.5),
    Disc(0.1, 0.2, 0.3, stroke="a-later-role", weight=0.1),
    Polygon(((0, 0), (0.5, 0), (0, 0.5)), fill="seat1"),
    Line(((0, 0), (0.2, 0.3)), opacity=0.25),
    Text(0, 0.1, "a  b", align="left", mono=True),
    Text(0, 0.3, "c", align="right", bold=True),
)
#: What no installed game may happen to use.
EVERYTHING = Scene(
    7,
    5,
    (
        *_PARTS,
        Grid(0.5, 0.25, 3, 2, 0.75, alternate="board-dark", stroke="line", id="grid"),
        Grid(4, 0, 2, 2, fill=None, stroke="ink"),
        Sprite(2, 3, "all", 1.5, opacity=0.7),
        Sprite(2, 3, "missing"),
        Card(4, 3, art="all", text="🂡10♠", ink="red"),
        Card(6, 3, 0.8, 0.6, face_up=False),
    ),
    art={"all": _PARTS},
    turned_for=(1,),
)

DRAW = """async (json) => {
    const { Picture } = await import("/static/scene/picture.js");
    const { readScene } = await import("/static/scene/shapes.js");
    const { turned } = await import("/static/scene/primitives.js");
    const picture = new Picture();
    document.body.replaceChildren(picture.element);
    const hex = (rgb) => rgb === "none" ? rgb
        : "#" + rgb.match(/\\d+/g).map((n) => Number(n).toString(16).padStart(2, "0")).join("");
    const describe = (element) => {
        const pairs = [...element.attributes].map(({ name, value }) => [name, value]);
        const { style, ...attributes } = Object.fromEntries(pairs);
        for (const paint of ["fill", "stroke"].filter((each) => element.style[each])) {
            attributes[paint] = hex(getComputedStyle(element)[paint]);
        }
        return [element.tagName, attributes, element.tagName === "text" ? element.textContent : ""];
    };
    return JSON.stringify(JSON.parse(json).map(([sent, seat]) => {
        const scene = readScene(sent);
        picture.show(scene.turned_for.includes(seat) ? turned(scene) : scene);
        return [...picture.element.querySelectorAll(".shapes *")].map(describe);
    }));
}"""

ENTER = """async (json) => {
    const { Entry } = await import("/static/board/entry.js");
    const { readScene, trace } = await import("/static/scene/shapes.js");
    return JSON.parse(json).map(([sent, moves]) => {
        const scene = readScene(sent);
        const entered = scene.actions.map(({ move, clicks, keys, any_order }) => {
            const entry = new Entry();
            entry.show(scene);
            const made = (any_order ? clicks.toReversed() : clicks).map((n) => entry.click(n));
            if (keys.length) return entry.press(keys);
            return made.at(-1) ?? entry.choices.find((each) => each.move === move)?.move;
        });
        const bare = { ...scene, actions: [] };
        return [entered, moves.map((move) => trace(bare, move).map((spot) => spot.name))];
    });
}"""


def scenes_of(game):
    """Scenes from the start, the middle and the end of a game, each with its seat and moves."""
    play, rng, states = Playthrough(game), Random(1), []
    play.roll(rng)
    while play.movers and len(states) < 150:
        states.append(play.state)
        play.play(play.movers[0], rng.choice(game.moves(play.state, play.movers[0])))
        play.roll(rng)
    for state in states[0], states[len(states) // 2], play.state:
        for seat in range(min(2, game.seats)):
            legal = game.moves(state, seat) if seat in game.movers(state) else ()
            yield game.scene(game.view(state, seat), tuple(legal)), seat, list(legal)[:40]


@pytest.fixture(scope="module")
def scenes():
    found = [(EVERYTHING, seat, []) for seat in (0, 1)]
    return found + [each for cls in registry.working("game").values() for each in scenes_of(cls())]


def elements(svg):
    _, _title, _background, *rest = ElementTree.fromstring(svg).iter()
    for element in rest:
        attributes = {key: value for key, value in element.attrib.items() if "}" not in key}
        yield [element.tag.partition("}")[2], attributes, element.text or ""]


def alike(name, ours, theirs):
    if name in ("data-id", "fill", "stroke") or not re.match(r"-?\d", theirs):
        return ours == theirs
    mine, other = ([float(n) for n in re.split("[ ,]", each)] for each in (ours, theirs))
    return mine == pytest.approx(other, rel=1e-5, abs=0.011)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_every_game_is_drawn_as_the_core_draws_it(visit, scenes, theme):
    page = visit(color_scheme=theme).go("/history").page
    sent = msgspec.json.encode([(scene, seat) for scene, seat, _ in scenes]).decode()
    pictures = msgspec.json.decode(page.evaluate(DRAW, sent))
    for (scene, seat, _), drawn in zip(scenes, pictures, strict=True):
        wanted = elements(to_svg(scene, theme=theme, seat=seat))
        for (tag, ours, text), (kind, theirs, words) in zip(drawn, wanted, strict=True):
            assert (tag, ours.keys(), text) == (kind, theirs.keys(), words)
            assert all(alike(name, ours[name], theirs[name]) for name in ours), (ours, theirs)


def test_every_action_can_be_entered_and_every_move_traced(visit, scenes):
    sent = msgspec.json.encode([(scene, moves) for scene, _, moves in scenes]).decode()
    answers = visit().go("/history").page.evaluate(ENTER, sent)
    for (scene, _, moves), (entered, traced) in zip(scenes, answers, strict=True):
        bare = msgspec.structs.replace(scene, actions=())
        assert entered == [action.move for action in scene.actions]
        assert traced == [[spot.name for spot in bare.trace(move)] for move in moves]


def test_results_and_clocks_are_worded_as_the_core_words_them(visit):
    reasons = *phrases._HOW, *phrases._SOLO_ENDING, *phrases.UNSCORED, "later", "constructor"
    details = None, "won", "lost", *phrases._FAULTS, "limit", "constructor"
    tallies = (1, 0), (0.5, 0.5), (36, 28), (7,), (3, 9, 9), (1 / 3, -1 / 3)
    results = [
        Result(scores, reason, detail)
        for scores in tallies
        for reason in reasons
        for detail in details
    ]
    players, times = ["ada", "bob", None], [-5, 0, 9_999, 10_000, 61_000, 3_600_000, 90_061_000]
    outcomes, clocks = (
        visit()
        .go("/history")
        .page.evaluate(
            """async ([players, results, times]) => {
                const { outcome, clock } = await import("/static/wording.js");
                return [results.map((each) => outcome(players, each)), times.map(clock)];
            }""",
            [players, msgspec.json.decode(msgspec.json.encode(results)), times],
        )
    )
    assert outcomes == [phrases.outcome(players, result) for result in results]
    assert clocks == [phrases.clock(ms) for ms in times]


def test_terms_are_worded_as_the_core_words_them(visit):
    controls = [None, (60, 0), (90, 0.5), (1800, 30), (0.25, 0)]
    options = {"first": "O", "auto_draw": False, "rounds": 20, "position": None}
    worded = (
        visit()
        .go("/history")
        .page.evaluate(
            """async ([controls, options]) => {
                const { conditions } = await import("/static/wording.js");
                return controls.map((clock) => conditions({ clock, rated: !!clock, options }));
            }""",
            [[each and list(each) for each in controls], options],
        )
    )
    settings = phrases.settings(options)
    assert worded == [f"{phrases.offer(each, bool(each))} · {settings}" for each in controls]
