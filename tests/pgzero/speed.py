"""Prints platlab's timings, and the speed of the core and of the interpreter against Pygame Zero.

Usage: speed.py PLATLAB. It builds and runs the `figures` benchmark too.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

# It sets up SDL, so it comes before pygame.
import judge

# isort: split
import pygame
from pgzero import loaders

from game import Game, platlab

FRAMES = 3000
CHECKOUT = Path(__file__).resolve().parents[2]
BY_HAND = CHECKOUT / "tests" / "data" / "stage-11-by-hand.py"


def frame_by_hand() -> float:
    """Microseconds for a frame of the hand-written stage 11, with images of the course's sizes."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "images").mkdir()
        for name, size in {"hero": (400, 300), "platform1": (60, 30), "skeleton": (599, 333)}.items():
            pygame.image.save(pygame.Surface(size), Path(folder, "images", f"{name}.png"))
        program = Path(folder, "platformer.py")
        program.write_text(BY_HAND.read_text())
        loaders.images.cache.clear()
        player = judge.Player(program, 0)
        spent = 0.0
        for frame in range(FRAMES):
            player.game.keyboard._pressed.clear()
            for key in ("d" if frame % 200 < 110 else "a") + (" " if frame % 45 == 0 else ""):
                player.game.keyboard._press(ord(key))
            start = time.perf_counter()
            player.step("", [])
            spent += time.perf_counter() - start
    return spent / FRAMES * 1e6


def main(binary: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        platlab(binary, "export", "--stage", "11", "-o", folder)
        game = Game(Path(folder, "platformer.py"))
        start = time.perf_counter()
        for frame in range(FRAMES):
            game.step({"d" if frame % 200 < 110 else "a"} | ({"space"} if frame % 45 == 0 else set()))
        python = FRAMES / (time.perf_counter() - start)
    timings = subprocess.check_output(["cargo", "bench", "--quiet", "--bench", "figures"], cwd=CHECKOUT, text=True)
    core = float(timings.splitlines()[0].split("\t")[1]) * 1e6
    print(
        f"{timings}Pygame Zero, update() only, frames a second\t{python:.0f}\ncore, times faster\t{core / python:.0f}"
    )
    real = frame_by_hand()
    ours = next(float(line.split("\t")[1]) for line in timings.splitlines() if "draw() recorded" in line)
    print(f"own program: a frame on Pygame Zero, µs\t{real:.0f}\nown program, times faster\t{real / ours:.0f}")


if __name__ == "__main__":
    main(sys.argv[1])
