"""Plays tests/data/programs on platlab and on the real Pygame Zero, and compares prints and pixels.

The programs draw their operations at random, so each seed is a new test. Seed 0 is also kept in
tests/data/programs/recorded, for `cargo test`.

Usage: library.py PLATLAB [SEEDS]   compare
       library.py --record          write the recorded results again
"""

import subprocess
import sys
import tempfile
from itertools import zip_longest
from pathlib import Path

# It sets up SDL, so it comes before pygame.
import judge

# isort: split
import pygame

PROGRAMS = Path(__file__).resolve().parents[1] / "data" / "programs"
RECORDED = PROGRAMS / "recorded"
JUDGE = [sys.executable, judge.__file__]


def play(command: list[str], program: Path, seed: int, picture: Path) -> subprocess.CompletedProcess[str]:
    flags = program.read_text().splitlines()[0].split()[1:]
    arguments = ["--run", str(program), "--seed", str(seed), "--picture", str(picture), *flags]
    done = subprocess.run([*command, *arguments], capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{' '.join(done.args)} failed:\n{done.stderr[-1000:]}")
    return done


def pixels(picture: Path) -> bytes:
    return pygame.image.tobytes(pygame.image.load(picture), "RGB")


def differences(label: str, real: str, real_picture: Path, ours: str, our_picture: Path) -> list[str]:
    pairs = enumerate(zip_longest(real.splitlines(), ours.splitlines()), 1)
    found = [f"{label}, print {number}:\n  real {a}\n  ours {b}" for number, (a, b) in pairs if a != b][:8]
    if pixels(real_picture) != pixels(our_picture):
        found.append(f"{label}: the pictures differ")
    return found


def compare(binary: str, program: Path, seed: int, folder: Path) -> list[str]:
    real_picture, our_picture = folder / "real.png", folder / "ours.png"
    real = play(JUDGE, program, seed, real_picture).stdout
    ours = play([binary, "trace"], program, seed, our_picture).stderr
    found = differences(f"{program.name}, seed {seed}", real, real_picture, ours, our_picture)
    if seed == 0:
        kept = RECORDED / f"{program.stem}.txt"
        found += differences(str(kept), real, real_picture, kept.read_text(), kept.with_suffix(".png"))
    return found


def main(binary: str, seeds: str = "5") -> None:
    programs = [path for path in sorted(PROGRAMS.glob("*.py")) if path.read_text().startswith("# --frames")]
    if binary == "--record":
        for program in programs:
            kept = RECORDED / f"{program.stem}.txt"
            kept.write_text(play(JUDGE, program, 0, kept.with_suffix(".png")).stdout)
        return
    with tempfile.TemporaryDirectory() as folder:
        runs = [(program, seed) for program in programs for seed in range(int(seeds))]
        found = [line for program, seed in runs for line in compare(binary, program, seed, Path(folder))]
    if found:
        sys.exit("\n".join(found))
    print(f"{len(runs)} runs give Pygame Zero's prints and pixels")


if __name__ == "__main__":
    main(*sys.argv[1:])
