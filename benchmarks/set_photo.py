"""How many cards `solve set` gets right in photos of SET, and how soon.

    ./run bench set_photo [FOLDER...] [--rendered 24] [--seed 2000] [--strangers] [--faults]

A folder holds photos. Each has its cards in a `.txt` beside it, or one card in its name. A card
counts only if all four features are right. The peer is OpenCV's usual way to find cards, as bright
four-sided contours; it does not read them.
"""

import argparse
import sys
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import cv2
import numpy as np

from plyground import Attempt, Source, load_problem, load_solver
from plyground_plugins.games.set.photo.views import DECK

ROOT = Path(__file__).resolve().parents[1]
FOLDERS = "white/boards", "hahn/boards", "hahn-second-deck/boards", "hahn/cards"
LAYOUTS = (1, 1), (3, 1), (3, 3), (4, 3), (4, 3), (5, 3), (6, 3), (9, 3)

Case = tuple[str, bytes, list[str]]


def labelled(folder: Path) -> Iterator[Case]:
    for path in sorted(path for path in folder.iterdir() if path.suffix != ".txt"):
        listed, own = path.with_suffix(".txt"), path.stem.split("_")[0].replace("-", " ")
        yield (
            path.name,
            path.read_bytes(),
            listed.read_text().splitlines() if listed.exists() else [own],
        )


def rendered(count: int, seed: int) -> Iterator[Case]:
    sys.path.append(str(ROOT / "training"))
    from set_scenes import IMPOSTOR, board

    for number in range(seed, seed + count):
        shot = board(np.random.default_rng(number), *LAYOUTS[number % len(LAYOUTS)], 1280)
        yield str(number), shot.jpeg, [str(DECK[card]) for card in shot.cards if card != IMPOSTOR]


def strangers() -> Iterator[Case]:
    """As if by lamplight, since a grey picture would not be searched at all."""
    import skimage.data

    for path in sorted(Path(skimage.data.__file__).parent.glob("*.[pj][np]g")):
        lamplit = (cv2.imread(str(path)) * (0.9, 0.95, 1)).astype(np.uint8)
        yield path.name, cv2.imencode(".png", lamplit)[1].tobytes(), []


def contours(photo: np.ndarray) -> int:
    grey = cv2.GaussianBlur(cv2.cvtColor(photo, cv2.COLOR_RGB2GRAY), (5, 5), 0)
    bright = cv2.threshold(grey, 0, 255, cv2.THRESH_OTSU)[1]
    return sum(
        len(cv2.approxPolyDP(outline, 0.04 * cv2.arcLength(outline, True), True)) == 4
        for outline in cv2.findContours(bright, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
        if cv2.contourArea(outline) > grey.size / 500
    )


def measure(title: str, cases: Iterable[Case], faults: bool) -> None:
    problem, tally, seconds = load_problem("set"), Counter(), []
    solver = load_solver(problem.solver, problem)
    for name, content, cards in cases:
        began = time.process_time()
        (photo,) = problem.read(Source(content))
        seen = solver.run(Attempt(problem, photo)).answer.cards
        seconds.append(time.process_time() - began)
        said, truth = Counter(str(card.face) for card in seen), Counter(filter(None, cards))
        tally.update(
            cards=truth.total(), right=(said & truth).total(), wrong=(said - truth).total()
        )
        tally.update(perfect=int(said == truth), peer=min(contours(photo), truth.total()))
        if faults and said != truth:
            wrong = [f"{c.face} {c.confidence:.0%}" for c in seen if str(c.face) in said - truth]
            print(f"  {name}: missed {[*(truth - said)]}, said {wrong}")
    print(
        f"{title}: {tally['right']} of {tally['cards']} cards right and {tally['wrong']} wrongly "
        f"named; {tally['perfect']} of {len(seconds)} photos without a fault; CPU seconds: median "
        f"{np.median(seconds):.2f}, most {max(seconds):.2f}; the peer finds {tally['peer']}",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--rendered", type=int, default=0, help="how many tables to render")
    parser.add_argument("--seed", type=int, default=2000)
    parser.add_argument("--strangers", action="store_true", help="pictures that have no cards")
    parser.add_argument("--faults", action="store_true", help="list each mistake")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    if not (options.folders or options.rendered or options.strangers):
        shared = [ROOT.parent / "shared" / "data" / "set" / name for name in FOLDERS]
        options.folders = [folder for folder in shared if folder.is_dir()]
        options.rendered, options.strangers = 24, True
    for folder in options.folders:
        measure("/".join(folder.parts[-2:]), labelled(folder), options.faults)
    if options.rendered:
        measure("rendered", rendered(options.rendered, options.seed), options.faults)
    if options.strangers:
        measure("scikit-image's pictures", strangers(), options.faults)


if __name__ == "__main__":
    main()
