"""Compares exported games on Pygame Zero with `platlab trace`, frame by frame and line by line.

Usage: compare.py PLATLAB
"""

import csv
import random
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from game import Game, platlab

COURSE = "walk gravity platforms land jump walls edges respawn monsters patrol hurt"
QUEST = "coins hazards obstacles power-up goal hud think"
DUNGEON = "map-walls draw-floors draw-walls solid ghosts"
SENSORS = "floor_ahead wall_ahead player_ahead player_above"
BUGS = """no-vx-reset whole-pixels gravity-is-speed no-vy-reset repair-before-move no-ground-reset ceiling-is-ground
jump-in-air probe-swapped probe-before-move turn-per-check no-send-home tile-by-pos monster-by-pos
append-outside-loop padded-sprite"""
FRAMES = 240
TRACED_EVERY = 4


@dataclass
class Case:
    flags: list[str]
    held: list[set[str]]


def random_keys(chance: random.Random, dungeon: bool) -> list[set[str]]:
    if dungeon:
        return [{chance.choice(["w", "a", "s", "d", "space"])} for _ in range(FRAMES)]
    held: list[set[str]] = []
    while len(held) < FRAMES:
        odds = {"a": 0.4, "d": 0.4, "space": 0.4, "r": 0.02}
        held += [{key for key, odd in odds.items() if chance.random() < odd}] * chance.randint(1, 30)
    return held[:FRAMES]


def mix(chance: random.Random, stage: str, features: str, bugs: str) -> list[str]:
    flags = ["--stage", stage]
    for feature in features.split():
        flags += ["--on" if chance.random() < 0.8 else "--off", feature]
    for bug in bugs.split():
        flags += ["--bug", bug] if chance.random() < 0.15 else []
    ranges = {"GRAVITY": (-0.2, 4), "MOVE_SPEED": (0, 14), "MAX_FALL": (2, 100), "JUMP_SPEED": (-25, -4)}
    for name, (least, most) in (ranges | {"MONSTER_SPEED": (-1, 7)}).items():
        flags += ["--set", f"{name}={round(chance.uniform(least, most), chance.randint(0, 3))}"]
    return flags


def learners(chance: random.Random) -> Iterator[list[str]]:
    """Each built-in set of examples as it comes, and then with any sensors, depth and features."""
    for path in sorted(Path(__file__).parents[2].glob("assets/examples/*.csv")):
        yield ["--stage", "learn", "--examples", str(path)]
        for stage, features in [("learn", COURSE), ("ai", f"{COURSE} {QUEST}")]:
            sensors = ",".join(sensor for sensor in SENSORS.split() if chance.random() < 0.8)
            tree = ["--examples", str(path), "--sensors", sensors, "--depth", str(chance.choice([1, 3, 10]))]
            yield [*mix(chance, stage, features, BUGS), "--on", "learn", *tree]
    deep = ["--sensors", SENSORS.replace(" ", ","), "--depth", "10"]
    yield ["--stage", "learn", "--examples", str(path.with_name("slips.csv")), *deep]


def cases(binary: str) -> Iterator[Case]:
    chance = random.Random(7)
    listed = [line.split() for line in platlab(binary, "stages").splitlines()]
    files = Path(__file__).parents[2].glob("stages/**/*.toml")
    # A challenge that is a Python file of its own is not the core's game, so it has no trace.
    programs = [file["id"] for file in (tomllib.loads(path.read_text()) for path in files) if "program" in file]
    setups = [["--stage", entry[0]] for entry in listed if entry[1] != "lesson" and entry[0] not in programs]
    setups += [["--stage", "11", "--bug", bug] for bug in BUGS.split()]
    setups += [mix(chance, "11", COURSE, BUGS) for _ in range(100)]
    setups += [["--stage", str(Path(__file__).with_name("tall-player.toml"))]] * 3
    # These starts are on the flag, the star, the spikes and next to the skeleton that decides.
    starts = ["760,200", "40,400", "620,200", "470,540"]
    setups += [["--stage", "ai", "--start", start] for start in starts]
    setups += [[*mix(chance, "ai", f"{COURSE} {QUEST}", BUGS), "--start", start] for start in starts * 6]
    setups += [["--stage", "dungeon", "--on", "ghosts"]] * 3
    setups += [mix(chance, "dungeon", DUNGEON, "swap-xy") for _ in range(12)]
    setups += list(learners(chance))
    for flags in setups:
        dungeon = "error" in platlab(binary, "trace", *flags, "--frames", "0")
        yield Case(flags, random_keys(chance, dungeon))


def difference(binary: str, case: Case, plant: tuple[str, str] = ("", "")) -> str | None:
    script = ",".join(f"{key}:{frame}" for frame, held in enumerate(case.held, 1) for key in held)
    run = [*case.flags, "--frames", str(len(case.held)), "--keys", script]
    rows = csv.DictReader(platlab(binary, "trace", *run).splitlines())
    orders = platlab(binary, "lines", *run).splitlines()
    with tempfile.TemporaryDirectory() as folder:
        platlab(binary, "export", *case.flags, "-o", folder)
        path = Path(folder, "platformer.py")
        path.write_text(path.read_text().replace(*plant))
        game = Game(path)
        for frame, row in enumerate(rows):
            if frame % TRACED_EVERY == 1:
                ours, theirs = [int(line) for line in orders[frame - 1].split()], game.traced_step(case.held[frame - 1])
                if ours != theirs:
                    return f"frame {frame}: platlab highlights lines {ours}, Python ran {theirs}"
            elif frame > 0:
                game.step(case.held[frame - 1])
            for column, text in list(row.items())[1:]:
                value = game.value(column)
                if value != (text if isinstance(value, str) else float(text)):
                    return f"frame {frame}: {column} is {text} in platlab, {value} in Python"
            if frame % 80 == 0:
                game.draw()
    return None


def check_launchers(binary: str) -> None:
    """The file must run from `pgzrun` and from plain `python`, as Thonny runs it, with its probe dots on."""
    with tempfile.TemporaryDirectory() as folder:
        platlab(binary, "export", "--stage", "11", "--probes", "-o", folder)
        path = Path(folder, "platformer.py")
        stop = "def stop():\n    print(player.on_ground)\n    exit()\nclock.schedule(stop, 2)\npgzrun.go()"
        path.write_text(path.read_text().replace("pgzrun.go()", stop))
        for launcher in [str(Path(sys.executable).with_name("pgzrun")), sys.executable]:
            done = subprocess.run([launcher, path], check=True, capture_output=True, text=True, timeout=60)
            assert done.stdout.strip() == "True", f"{launcher}: he has not landed: {done.stdout}"


def main(binary: str) -> None:
    check_launchers(binary)
    every_case = list(cases(binary))
    for case in every_case:
        if found := difference(binary, case):
            sys.exit(f"{' '.join(case.flags)}\n{found}")
    print(f"{len(every_case)} games of {FRAMES} frames match, in values and in lines")

    plain = Case(["--stage", "11"], [set()] * FRAMES)
    reordered = ("m.x += m.vx\n", "m.x += m.vx\n        m.y += 0\n")
    for plant, sign in [(("vy + GRAVITY", "vy + GRAVITY + 1e-15"), "in platlab"), (reordered, "Python ran")]:
        found = difference(binary, plain, plant) or ""
        assert sign in found, f"the planted difference {plant} was missed"
        print(f"planted difference caught: {found[:90]}")


if __name__ == "__main__":
    main(sys.argv[1])
