"""Prints platlab's timings, and the core's speed against the exported game on Pygame Zero.

Usage: speed.py PLATLAB
"""

import sys
import tempfile
import time
from pathlib import Path

from game import Game, platlab

FRAMES = 3000


def main(binary: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        platlab(binary, "export", "--stage", "11", "-o", folder)
        game = Game(Path(folder, "platformer.py"))
        start = time.perf_counter()
        for frame in range(FRAMES):
            game.step({"d" if frame % 200 < 110 else "a"} | ({"space"} if frame % 45 == 0 else set()))
        python = FRAMES / (time.perf_counter() - start)
    timings = platlab(binary, "bench")
    core = float(timings.splitlines()[0].split("\t")[1]) * 1e6
    print(
        f"{timings}Pygame Zero, update() only, frames a second\t{python:.0f}\ncore, times faster\t{core / python:.0f}"
    )


if __name__ == "__main__":
    main(sys.argv[1])
