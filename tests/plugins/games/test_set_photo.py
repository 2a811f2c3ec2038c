"""SET from a photo, on rendered tables that training never saw and on real photographs."""

import io
import subprocess
import sys
from collections import Counter
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest
from PIL import ExifTags, Image

pytest.importorskip("cv2", reason="the extra `vision` is not installed")

from plyground import Attempt, BadInput, Source, to_svg
from plyground.wire import frame
from plyground_plugins.games.set import photo as package
from plyground_plugins.games.set.photo import Convnet, SetPhoto, views
from plyground_plugins.games.set.photo.naming import all_named
from plyground_plugins.games.set.photo.sight import Reading
from tests.harness import DATA, ROOT, json_lines, plyground, refusal

PROBLEM, SOLVER = SetPhoto(), Convnet()
PHOTOS = DATA / "set"
real = pytest.mark.skipif(not PHOTOS.is_dir(), reason="there are no photos in ../shared/data/set")


@pytest.fixture
def scenes(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "training")
    return import_module("set_scenes")


@pytest.fixture
def lay_out(scenes):
    """Rows of cards on a plain table, and their names in the order of reading."""

    def lay_out(columns, rows, ground=(60, 40, 30), gap=12, length=150):
        rng, card = np.random.default_rng(columns * rows), np.array([0.64 * length, length])
        side = int(((card + gap) * (columns, rows)).max()) + 80
        photo, deck = np.full((side, side, 3), ground, np.uint8), scenes.Deck(rng)
        cards = rng.permutation(81)[: columns * rows]
        for at, each in enumerate(cards):
            quad = 40 + (card + gap) * divmod(at, columns)[::-1] + (views.SQUARE + 1) * card / 2
            scenes.lay(photo, deck.face(each, rng), quad, 0.1, np.ones(2))
        return Image.fromarray(photo), [str(views.DECK[each]) for each in cards]

    return lay_out


def packed(picture, kind="JPEG", **options):
    picture.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def solved(content, watch=None):
    (photo,) = PROBLEM.read(Source(content))
    return SOLVER.run(Attempt(PROBLEM, photo, watched=bool(watch)), watch).answer


def names(content):
    return [str(card.face) for card in solved(content).cards]


@pytest.mark.parametrize(
    ("columns", "rows", "terms"),
    [
        (1, 1, {"length": 700}),
        (4, 3, {"ground": (235, 235, 235)}),
        (4, 3, {"gap": -3}),
        (9, 3, {"length": 120}),
    ],
    ids=["one large card", "a table as white as the cards", "cards that overlap", "27 cards"],
)
def test_every_card_is_read_in_rows(lay_out, columns, rows, terms):
    picture, cards = lay_out(columns, rows, **terms)
    assert names(packed(picture)) == cards


@pytest.mark.parametrize("degrees", [40, 90])
def test_cards_may_lie_at_any_angle(lay_out, degrees):
    picture, cards = lay_out(3, 2)
    turned = picture.rotate(degrees, Image.Resampling.BICUBIC, expand=True)
    assert sorted(names(packed(turned))) == sorted(cards)


def test_a_phone_s_twelve_megapixels_are_turned_upright_and_the_corners_found(lay_out):
    picture, cards = lay_out(4, 3, length=300)
    (exif := Image.Exif())[ExifTags.Base.Orientation] = 6
    stored = picture.resize((3000, 4000)).transpose(Image.Transpose.ROTATE_90)
    seen = solved(packed(stored, exif=exif)).cards
    assert [str(card.face) for card in seen] == cards
    corners = picture.width * np.array(seen[0].corners)
    assert [*corners.min(axis=0), *corners.max(axis=0)] == pytest.approx([40, 40, 232, 340], abs=15)


def test_a_card_whose_symbols_cannot_be_counted_is_left_out(lay_out):
    picture, cards = lay_out(3, 2)
    assert names(packed(picture.crop((0, 0, picture.width, 290)))) == cards[:3]


@pytest.mark.parametrize("size", [(1, 1), (3000, 2), (300, 200)])
def test_a_photo_without_cards_says_so(size):
    noise = np.random.default_rng(1).integers(256, size=(*size[::-1], 3), dtype=np.uint8)
    for picture in Image.fromarray(noise), Image.new("RGB", size, "ivory"):
        answer = solved(packed(picture, "PNG"))
        assert PROBLEM.text(None, answer) == "No SET cards were found in this photo."


def test_colours_are_not_guessed_in_a_black_and_white_photo(lay_out):
    answer = solved(packed(lay_out(3, 2)[0].convert("L")))
    assert answer.cards == ()
    assert PROBLEM.text(None, answer).endswith("which has no colour.")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["astronaut", "coffee", "coins", "page", "logo", "checkerboard"])
def test_other_pictures_have_no_cards(name):
    data = pytest.importorskip("skimage.data", reason="the extra `peers` is not installed")
    picture = Image.fromarray(getattr(data, name)()).convert("RGB")
    lamplit = Image.fromarray((np.asarray(picture) * (1, 0.95, 0.9)).astype(np.uint8))
    assert names(packed(lamplit, "PNG")) == []


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not a picture"),
        (b"1 red solid oval", "not a picture"),
        (packed(Image.effect_noise((200, 200), 50))[:2000], "damaged"),
        (packed(Image.new("1", (9000, 9000)), "PNG"), "64 megapixels"),
    ],
    ids=["empty", "text", "cut short", "vast"],
)
def test_what_is_no_usable_photo_is_refused(content, cause):
    with pytest.raises(BadInput, match=cause):
        solved(content)


def test_a_doubtful_twin_takes_its_second_guess_and_a_sure_one_stays():
    def faces(*firsts):
        readings = [
            Reading(views.SQUARE + np.array([3 * at, 0]), 1, np.r_[first, 1 - first, np.zeros(79)])
            for at, first in enumerate(firsts)
        ]
        return [views.DECK.index(card.face) for card in all_named(readings, (10, 10))]

    assert faces(0.6, 0.99) == [1, 0]
    assert faces(0.999, 0.999) == [0, 0]


def test_a_pose_gives_back_its_card_whichever_way_up():
    quad = np.array([(10, 0), (50, 14), (40, 84), (0, 70)], np.float32)
    for corners in quad, quad[::-1], np.roll(quad, 2, axis=0):
        again = views.posed(quad.mean(axis=0), views.poses(corners[None])[0])
        assert np.array(sorted(again.round(2).tolist())) == pytest.approx(quad[[3, 0, 2, 1]])


def test_watching_shows_each_card_as_it_is_found_and_a_missing_set_fails_the_check():
    (photo,) = PROBLEM.read(Source(PROBLEM.example.encode()))
    display, captions = PROBLEM.display(photo), []

    def watch(step):
        display.apply(step)
        captions.append(display.scene().caption)

    outcome = SOLVER.run(Attempt(PROBLEM, photo, watched=True), watch)
    table = outcome.answer
    assert table == solved(PROBLEM.example.encode())
    assert len(table.cards) == 12
    assert {str(card.face) for card in table.cards} <= set(captions)
    display.finish(outcome)
    assert to_svg(display.scene()).count('stroke="#ffc400"') == 3
    assert frame(display.scene())
    assert PROBLEM.check(photo, table._replace(sets=table.sets[1:]))


def test_a_search_out_of_time_gives_up():
    (photo,) = PROBLEM.read(Source(PROBLEM.example.encode()))
    outcome = SOLVER.run(Attempt(PROBLEM, photo, time=0))
    assert (outcome.status, PROBLEM.report(photo, outcome)["cards"]) == ("gave up", [])


@pytest.mark.slow
def test_the_command_lists_cards_and_sets_and_saves_the_marked_photo(lay_out, tmp_path):
    picture, cards = lay_out(5, 3)
    picture.save(tmp_path / "table.jpg")
    out = "out=marked.jpg,marked.png"
    (result,) = json_lines("solve", "set", "table.jpg", "-o", out, cwd=tmp_path)
    assert result["cards"] == cards
    assert result["sets"]
    for trio in result["sets"]:
        features = zip(*(cards[at].split() for at in trio), strict=True)
        assert all(len(set(values)) in (1, 3) for values in features)
    for card, detail in zip(cards, result["details"], strict=True):
        assert detail["second"] != card
        assert 0 <= detail["second_confidence"] < 0.5 < detail["confidence"] <= 1
    for name in "marked.jpg", "marked.png":
        with Image.open(tmp_path / name) as marked:
            distance = abs(np.asarray(marked.convert("RGB"), int) - (255, 196, 0)).sum(axis=2)
            assert (distance < 90).sum() > 300, "the first set is not outlined"


@pytest.mark.slow
def test_a_server_reads_a_photo_larger_than_a_frame(server, lay_out, tmp_path):
    picture, cards = lay_out(4, 3, length=300)
    picture.save(path := tmp_path / "table.bmp")
    assert path.stat().st_size > 2**21
    assert json_lines("solve", "set", path, "--server", server.address)[0]["cards"] == cards


@pytest.mark.slow
def test_the_command_speaks_plainly(tmp_path):
    assert plyground("solve", "set", "sample").stdout.startswith("12 cards and ")
    (tmp_path / "notes.jpg").write_text("no photo")
    assert "not a picture" in refusal("solve", "set", tmp_path / "notes.jpg")
    without = "import sys; sys.modules['cv2'] = None; from plyground.cli import main; main()"
    command = [sys.executable, "-c", without, "solve", "set", "sample"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert "vision" in done.stderr
    assert "Traceback" not in done.stderr


def test_the_weights_are_under_three_megabytes():
    sizes = [path.stat().st_size for path in Path(package.__file__).parent.glob("*.onnx")]
    assert len(sizes) == 2
    assert sum(sizes) <= 3_000_000


@real
@pytest.mark.slow
@pytest.mark.parametrize("pattern", ["white/boards/*g", "hahn*/boards/*g"])
def test_97_in_100_cards_are_right_in_photos_that_training_never_saw(pattern):
    said, truth = Counter(), Counter()
    for path in PHOTOS.glob(pattern):
        said.update((path, name) for name in names(path.read_bytes()))
        truth.update((path, name) for name in path.with_suffix(".txt").read_text().splitlines())
    assert truth.total() > 100
    assert (said & truth).total() >= 0.97 * max(said.total(), truth.total())


@real
def test_training_reads_only_the_openly_licensed_cards(scenes, monkeypatch):
    read = []
    monkeypatch.setattr("cv2.imread", lambda p: read.append(p) or np.ones((8, 8, 3), np.uint8))
    import_module("set_cards").photographed(PHOTOS)
    assert {Path(path).parts[-3:-1] for path in read} == {("white", "cards"), ("wang", "cards")}


def test_a_seed_fixes_a_rendered_photo(scenes):
    one, again, other = (scenes.detail(np.random.default_rng(n), 256, []).jpeg for n in (1, 1, 2))
    assert one == again != other


@pytest.mark.slow
def test_the_grain_of_a_dark_table_holds_no_cards(lay_out):
    picture, cards = lay_out(3, 1, ground=(4, 4, 6), length=300)
    grain = Image.effect_noise((240, 240), 60).resize(picture.size).convert("RGB")
    assert names(packed(Image.blend(picture, grain.point(lambda level: level // 2), 0.1))) == cards
