"""Plays a program on the real Pygame Zero, as `platlab trace --run` plays it. What it prints goes to stdout."""

import argparse
import contextlib
import importlib
import os
import random
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")

import pygame
from pgzero import clock, runner
from pgzero.constants import keys
from pgzero.game import PGZeroGame

DT = 1 / 60


class Go(BaseException):
    """The game starts at pgzrun.go(), before any later line."""


def go() -> None:
    raise Go


def held(script: str, frame: int) -> list[int]:
    down = []
    for hold in filter(None, script.split(",")):
        name, frames = hold.split(":")
        first, _, last = frames.partition("-")
        if int(first) <= frame <= int(last or first):
            down.append(int(keys[name.upper()]))
    return down


def events(script: str, clicks: list[str], frame: int) -> Iterator[pygame.event.Event]:
    before, now = held(script, frame - 1), held(script, frame)
    for key in before:
        if key not in now:
            yield pygame.event.Event(pygame.KEYUP, key=key, mod=0)
    for key in now:
        if key not in before:
            yield pygame.event.Event(pygame.KEYDOWN, key=key, mod=0, unicode=chr(key) if key < 128 else "")
    for click in clicks:
        place, when = click.split("@")
        pos = tuple(map(int, place.split(",")))
        if frame == int(when):
            yield pygame.event.Event(pygame.MOUSEMOTION, pos=pos, rel=(0, 0), buttons=(0, 0, 0))
            yield pygame.event.Event(pygame.MOUSEBUTTONDOWN, pos=pos, button=1)
        elif frame == int(when) + 1:
            yield pygame.event.Event(pygame.MOUSEBUTTONUP, pos=pos, button=1)


class Player:
    """Only one can be used in a process, because Pygame Zero keeps its state in modules."""

    def __init__(self, path: Path, seed: int) -> None:
        self.frame = 0
        vars(sys).update(_pgzrun=True, dont_write_bytecode=True)
        vars(time)["time"] = lambda: self.frame * DT
        vars(pygame.time)["get_ticks"] = lambda: self.frame * 1000 // 60
        module = ModuleType("__main__")
        module.__file__ = str(path)
        runner.prepare_mod(module)
        vars(module).update(__name__="__main__", __file__=str(path))
        vars(importlib.import_module("pgzrun"))["go"] = go
        random.seed(seed)
        with contextlib.suppress(Go):
            exec(compile(path.read_bytes(), str(path), "exec"), vars(module))
        self.game: Any = PGZeroGame(module)
        self.game.reinit_screen()
        self.update = self.game.get_update_func()
        self.draw = self.game.get_draw_func()
        self.game.load_handlers()
        self.game.need_redraw = True

    def step(self, script: str, clicks: list[str]) -> None:
        self.frame += 1
        for event in events(script, clicks, self.frame):
            if event.type == pygame.KEYDOWN:
                self.game.keyboard._press(event.key)
            elif event.type == pygame.KEYUP:
                self.game.keyboard._release(event.key)
            self.game.dispatch_event(event)
        clock.tick(DT)
        if self.update:
            self.update(DT)
        self.game.reinit_screen()
        if self.update or clock.clock.fired or self.game.need_redraw:
            self.draw()
            self.game.need_redraw = False


def main() -> None:
    flags = argparse.ArgumentParser(description=__doc__)
    flags.add_argument("--run", type=Path, required=True)
    flags.add_argument("--frames", type=int, required=True)
    flags.add_argument("--keys", default="")
    flags.add_argument("--click", action="append", default=[])
    flags.add_argument("--seed", type=int, default=0)
    flags.add_argument("--picture", required=True)
    given = flags.parse_args()
    player = Player(given.run.resolve(), given.seed)
    with contextlib.suppress(SystemExit):
        for _ in range(given.frames):
            player.step(given.keys, given.click)
    pygame.image.save(pygame.display.get_surface(), given.picture)


if __name__ == "__main__":
    main()
