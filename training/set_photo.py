"""Trains the two networks that read a photo of SET. It needs `pip install torch onnx`.

    .venv/bin/python training/set_photo.py ../shared/data/set [--seed 1] [--scale 1]

Of the folder, only `white/cards` and `wang/cards` are read. CREDITS.md says whose they are.
"""

import argparse
import time
import warnings
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import cv2
import numpy as np
import torch
from set_cards import photographed
from set_examples import SIZE, for_finder, for_reader
from set_networks import Finder, Reader
from set_scenes import detail

from plyground_plugins.games.set import photo

PHOTOS = 10_000
#: For each network: its examples, the steps, and the examples in a step.
COURSES = {Finder: (for_finder, 8000, 12), Reader: (for_reader, 8000, 64)}
RATE = 0.004


def fit(model: torch.nn.Module, examples: Iterator, steps: int, batch: int, bfloat: bool) -> None:
    model.to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, RATE, steps, pct_start=0.1)
    recent = []
    for step in range(1, steps + 1):
        columns = zip(*islice(examples, batch), strict=True)
        views, *answers = (torch.from_numpy(np.stack(column)) for column in columns)
        with torch.autocast("cpu", enabled=bfloat):
            said = model(views.permute(0, 3, 1, 2))
        losses = model.losses(said.float(), *answers)
        optimiser.zero_grad()
        losses.sum().backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 5)
        optimiser.step()
        schedule.step()
        recent.append(losses.detach().numpy())
        if step % max(1, steps // 15) == 0:
            mean, recent = np.mean(recent, axis=0).round(3), []
            print(f"{time.process_time():4.0f} s: step {step} of {steps}, loss {mean}", flush=True)


def export(model: torch.nn.Module, view: np.ndarray, path: Path) -> None:
    free = {0: "views", 2: "height", 3: "width"} if isinstance(model, Finder) else {0: "views"}
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            model.eval().to(memory_format=torch.contiguous_format),
            (torch.from_numpy(view).permute(2, 0, 1)[None].contiguous(),),
            path,
            input_names=["views"],
            dynamic_axes={"views": free},
            opset_version=13,
            dynamo=False,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, help="holds white/cards and wang/cards")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scale", type=float, default=1, help="of the photos and the steps")
    parser.add_argument("--float32", action="store_true", help="for a CPU without bfloat16")
    parser.add_argument("--out", type=Path, default=Path(photo.__file__).parent)
    options = parser.parse_args()
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    if not (real := photographed(options.folder)):
        parser.error(f"there are no cards in {options.folder}/white or {options.folder}/wang")
    rng = np.random.default_rng(options.seed)
    shots = [detail(rng, SIZE, real) for _ in range(round(PHOTOS * options.scale))]
    print(f"{time.process_time():4.0f} s: rendered {len(shots):,} photos", flush=True)
    for network, (source, steps, batch) in COURSES.items():
        torch.manual_seed(options.seed)
        model, examples = network(), source(np.random.default_rng(options.seed), shots)
        fit(model, examples, round(steps * options.scale), batch, not options.float32)
        export(model, next(examples)[0], options.out / f"{network.__name__.lower()}.onnx")


if __name__ == "__main__":
    main()
