"""Runs an exported game on the real Pygame Zero, without a display."""

import os
import subprocess
import sys
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")

from pgzero import loaders, runner
from pgzero.constants import keys
from pgzero.game import PGZeroGame
from pgzero.keyboard import keyboard

# In the dungeon, the first of these that is down counts.
KEY_ORDER = ["w", "a", "s", "d", "space", "r"]
STEPPED = {"update", "update_monsters", "respawn", "think", "touch", "on_key_down", "move_player", "move_ghosts"}
STEPPED |= {"decide"}


def platlab(binary: str, *arguments: str) -> str:
    return subprocess.run([binary, *arguments], check=True, capture_output=True, text=True).stdout


class Game:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.source = path.read_text().splitlines()
        self.module: Any = ModuleType("platformer")
        self.module.__file__ = str(path)
        # This is how pgzrun tells `pgzrun.go()` that it will run the loop itself.
        vars(sys)["_pgzrun"] = True
        loaders.images.cache.clear()
        runner.prepare_mod(self.module)
        # The export's own helper comes before an installed one, as it does under plain `python`.
        sys.modules.pop("pgzhelper", None)
        sys.path.insert(0, str(path.parent))
        exec(compile(path.read_text(), str(path), "exec"), vars(self.module))
        sys.path.pop(0)
        PGZeroGame(self.module).reinit_screen()
        self.is_dungeon = hasattr(self.module, "on_key_down")
        self.crashed = False

    def step(self, held: set[str]) -> None:
        down = [getattr(keys, name.upper()) for name in KEY_ORDER if name in held]
        if not self.is_dungeon:
            keyboard._pressed.clear()
            for key in down:
                keyboard._press(key.value)
            self.module.update()
        elif down and down[0] != keys.R and not self.crashed:
            try:
                self.module.on_key_down(down[0])
            except IndexError:
                self.crashed = True

    def traced_step(self, held: set[str]) -> list[int]:
        """Steps, and gives the lines that Python executed."""
        lines: list[int] = []

        def trace(frame: FrameType, event: str, _: object) -> Any:
            if frame.f_code.co_filename != str(self.path) or frame.f_code.co_name not in STEPPED:
                return None
            if event == "line" and self.source[frame.f_lineno - 1].strip() != "pass":
                lines.append(frame.f_lineno)
            return trace

        sys.settrace(trace)
        try:
            self.step(held)
        finally:
            sys.settrace(None)
        return lines

    def draw(self) -> None:
        if self.is_dungeon:
            self.module.update()
        self.module.draw()

    def value(self, column: str) -> float | str:
        """What Python holds for a column of `platlab trace`."""
        owner, _, name = column.partition("_")
        if owner[0] == "m" and owner[1:].isdigit():
            monsters = self.module.monsters[int(owner[1:]) :]
            if not monsters:
                return ""
            found = monsters[0].cell["xy".index(name)] if self.is_dungeon else getattr(monsters[0], name, "patrol")
        elif column == "error":
            found = self.crashed
        elif self.is_dungeon or column in ("score", "lives", "power", "level"):
            found = getattr(self.module.game, column)
        else:
            found = getattr(self.module.player, column)
        return found if isinstance(found, str) else float(found)
