"""Plays games on Pygame Zero and on platlab with the same keys, and prints the ratio of their processor times.

Usage: race.py PLATLAB GAME.py[@X,Y]...   X and Y are a click on its menu.
"""

import contextlib
import io
import os
import resource
import statistics
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import judge

FRAMES = 1800
ROUND = 200
# When in each round the keys are held.
HOLDS = {"d right": (10, 119), "a left": (120, 199), "w up": (40, 70), "s down": (140, 150)}
KEYS = ",".join(
    ["return:5-6"]
    + [
        f"{key}:{start + first}-{start + last}"
        for start in range(0, FRAMES, ROUND)
        for keys, (first, last) in HOLDS.items()
        for key in keys.split()
    ]
    + [f"space:{frame}-{frame + 1}" for frame in range(8, FRAMES, 45)]
)


def on_pygame_zero(game: Path, clicks: list[str]) -> tuple[float, int]:
    """Seconds, and how many frames it played before any crash."""
    os.chdir(game.parent)
    sys.path.insert(0, str(game.parent))
    # Reading the keys' script is no part of the game.
    events = [list(judge.events(KEYS, clicks, frame)) for frame in range(FRAMES + 1)]
    vars(judge)["events"] = lambda _script, _clicks, frame: events[frame]
    vars(time)["sleep"] = lambda _: None
    with contextlib.redirect_stdout(io.StringIO()):
        player = judge.Player(game, 0)
        start = time.process_time()
        with contextlib.suppress(Exception, SystemExit):
            while player.frame < FRAMES:
                player.step(KEYS, clicks)
    return time.process_time() - start, player.frame - (player.frame < FRAMES)


def seconds_of(command: list[str]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, capture_output=True, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def on_platlab(binary: str, game: Path, clicks: list[str], frames: int) -> float:
    """Seconds, without the start-up. The two lengths take turns, so that a busy moment spoils neither."""
    command = [binary, "trace", "--run", str(game), "--keys", KEYS, "--every", str(FRAMES)]
    command += [f"--click={click}" for click in clicks]
    runs = [[seconds_of([*command, "--frames", str(count)]) for count in (0, frames)] for _ in range(9)]
    return min(whole for _, whole in runs) - min(start for start, _ in runs)


def main(binary: str, games: list[str]) -> None:
    ratios = []
    for given in games:
        path, _, place = given.partition("@")
        game, clicks = Path(path).resolve(), [f"{place}@3"] if place else []
        with ProcessPoolExecutor(1) as fresh:
            theirs, frames = fresh.submit(on_pygame_zero, game, clicks).result()
        ours = on_platlab(binary, game, clicks, frames)
        ratios.append(theirs / ours)
        print(f"{path}\t{theirs / frames * 1e6:.0f} µs\t{ours / frames * 1e6:.1f} µs\t{ratios[-1]:.1f}", flush=True)
    print(f"median\t{statistics.median(ratios):.1f}\nslowest\t{min(ratios):.1f}")


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])
