"""Plants random slips in other people's games, and counts how many `platlab why` places.

usage: plant.py BINARY GAMES.tsv FOLDER [--half 0|1] [--each N] [--seed S]

GAMES.tsv has the columns repository, main and click. FOLDER has a checkout of each, named owner+name.
"""

import argparse
import ast
import csv
import json
import random
import re
import shutil
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

FRAMES = 400
LATE = 10
HARMLESS = 5
MOST_TRIED = 150
SWAPS = [
    (" < ", " > "), (" <= ", " >= "), (" + ", " - "), (" += ", " -= "), (" and ", " or "), ("True", "False"),
    ("min(", "max("), (".left", ".right"), (".top", ".bottom"), (".x", ".y"), ("WIDTH", "HEIGHT"), (" == ", " != "),
    (" * ", " / "),
]  # fmt: skip
ONE_WAY = [(" += ", " = "), (" = ", " == "), ("not ", ""), ("= -", "= "), ("()", "")]
# What a player can see: where each Actor and Rect is, each picture, and how many things a list has.
STATE = """(lambda look: [it for name, value in list(globals().items()) if name[0] != "_" and len(name) > 1
    and name not in ("screen", "keyboard", "clock", "images", "sounds", "music") for it in look(look, name, value, 0)])(
    lambda look, path, it, depth:
    [("len(%s)" % path, len(it))] + [seen for index, item in enumerate(it[:6])
        for seen in look(look, "%s[%d]" % (path, index), item, depth + 1)] if isinstance(it, list) and depth < 2
    else [(path + ".x", it.x), (path + ".y", it.y)] + ([(path + ".image", it.image)] if isinstance(it, Actor) else [])
    if isinstance(it, (Actor, Rect, ZRect))
    else [(path, it)] if isinstance(it, (int, str)) and not isinstance(it, bool) and depth == 0 and path.islower()
        or isinstance(it, (int, float)) and path.endswith((".x", ".y", "score", "lives", "health"))
    else [seen for name, part in vars(it).items() for seen in look(look, path + "." + name, part, depth + 1)]
    if depth < 2 and not callable(it) and type(it).__name__ in globals() and hasattr(it, "__dict__") else [])"""
State = dict[str, float | str]


@dataclass(frozen=True)
class Slip:
    file: str
    lines: tuple[str, ...]
    change: str
    # A missing line is placed by the line on either side of its gap.
    fair: frozenset[int]


def changed_words(line: str, chance: random.Random) -> Iterator[str]:
    for old, new in SWAPS + [(new, old) for old, new in SWAPS] + ONE_WAY:
        for found in re.finditer(re.escape(old) + (r"\b" if old[-1].isalpha() else ""), line):
            yield line[: found.start()] + new + line[found.end() :]
    for found in re.finditer(r"(?<![\w.])\d+(?![\w.])", line):
        number = int(found[0]) * chance.choice([0, 2, 3, 10]) + chance.choice([0, 0, 1])
        yield line[: found.start()] + str(number) + line[found.end() :]
    yield from ("    " + line, line.removeprefix("    "))


def all_slips(file: str, lines: list[str], chance: random.Random) -> Iterator[Slip]:
    for index, line in enumerate(lines):
        if not line.strip() or re.match(r"\s*(#|import|from|def|class|pgzrun)", line):
            continue
        before, after = lines[:index], lines[index + 1 :]
        for new in changed_words(line, chance):
            yield Slip(file, (*before, new, *after), f"{line.strip()} => {new.strip()}", frozenset({index + 1}))
        code = [number for number, text in enumerate(before + after, 1) if text.strip()[:1] not in ("", "#")]
        beside = [n for n in code if n <= index][-1:] + [n for n in code if n > index][:1]
        yield Slip(file, (*before, *after), f"without {line.strip()}", frozenset([*beside, index + 1]))


def tree_of(lines: tuple[str, ...] | list[str]) -> str | None:
    try:
        compile("\n".join(lines), "game.py", "exec")
    except SyntaxError:
        return None
    return ast.dump(ast.parse("\n".join(lines)))


def with_harmless_changes(slip: Slip, chance: random.Random) -> Slip:
    """A comment, a print, a new variable, a function that nothing calls, or a variable renamed throughout."""
    lines, fair = list(slip.lines), set(slip.fair)
    for number in range(HARMLESS):
        nodes = list(ast.walk(ast.parse("\n".join(lines))))
        names = sorted({it.id for it in nodes if isinstance(it, ast.Name) and isinstance(it.ctx, ast.Store)})
        spot = chance.choice([it for it in nodes if isinstance(it, ast.Assign | ast.Expr)])
        added = chance.choice([["# a note"], ["print('here')"], [f"spare_{number} = 1"], ["def spare():", " pass"], []])
        if not added:
            text = "\n".join(lines)
            plain = [it for it in names if not re.search(rf"[.'\"]{it}\b|\b{it}=|def on_.*\b{it}\b", text)]
            name = chance.choice([it for it in plain if it.islower()] or ["spare"])
            lines = [re.sub(rf"(?<![\w.'\"]){name}(?![\w'\"=])", name + "_2", it) for it in lines]
        indent = lines[spot.lineno - 1][: spot.col_offset]
        if not indent.strip():
            lines[spot.lineno - 1 : spot.lineno - 1] = [indent + it for it in added]
            fair = {it + len(added) * (it >= spot.lineno) for it in fair} | (fair & {spot.lineno})
    return Slip(slip.file, tuple(lines), slip.change, frozenset(fair))


def key_script(source: str, chance: random.Random) -> str:
    named = {it.lower() for it in re.findall(r"\bkey(?:board|s)\.(\w+)", source)}
    holds = [f"{key}:8" for key in sorted(named & {"return", "space"})]
    for key in sorted(named & {"left", "right", "up", "down", "a", "d", "w", "s", "space"}):
        first = chance.randint(15, 120)
        while first < FRAMES:
            last = first + chance.randint(2, 45)
            holds.append(f"{key}:{first}-{last}")
            first = last + chance.randint(20, 120)
    return ",".join(holds)


class Game:
    def __init__(self, binary: str, main: Path, flags: list[str]) -> None:
        self.binary, self.main, self.flags = binary, main, ["--run", str(main), *flags]

    def platlab(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run([self.binary, *arguments, *self.flags], capture_output=True, text=True, check=False)

    def states(self) -> list[State]:
        rows = self.platlab("trace", "--frames", str(FRAMES), "--watch", STATE).stdout.splitlines(keepends=True)
        return [dict(ast.literal_eval(row[1])) for row in list(csv.reader(rows))[1:]]

    def write(self, slip: Slip) -> None:
        (self.main.parent / slip.file).write_text("\n".join([*slip.lines, ""]))

    def rank(self, slip: Slip, *flags: str) -> tuple[int | None, str]:
        """Where the slip's line is among the places, and what was said."""
        answer = self.platlab("why", "--json", *flags)
        places = json.loads(answer.stdout)["places"] if answer.stdout else []
        ranks = (rank for rank, it in enumerate(places) if it["in_file"] == slip.file and it["line"] in slip.fair)
        said = [(it["line"], it["proved"]) for it in places]
        return next(ranks, None), f"{said} {answer.stderr.strip()}"


def complaint(right: list[State], wrong: list[State]) -> tuple[int, str] | None:
    """The first thing to go wrong, if it is still wrong some frames later. It is put where it belongs by eye."""
    frame = next((it for it in range(1, len(wrong)) if right[it] != wrong[it]), FRAMES)
    if frame + LATE >= len(wrong) or len(wrong) < len(right):
        return None
    for path, value in right[frame].items():
        due, seen = right[frame + LATE].get(path), wrong[frame + LATE].get(path)
        if value == wrong[frame].get(path) or due == seen or due is None or seen is None:
            continue
        if isinstance(due, str) or isinstance(seen, str):
            return frame + LATE, f"{path} == {due!r}"
        return frame + LATE, f"abs({path} - {due}) < {min(abs(due - seen) / 2, 2)}"
    return None


def study(binary: str, folder: Path, row: dict[str, str], each: int, seed: int) -> Counter[str]:
    tally: Counter[str] = Counter()
    chance, original = random.Random(f"{seed}{row['main']}{row['repository']}"), folder / row["main"]
    with tempfile.TemporaryDirectory() as scratch:
        home = shutil.copytree(original.parent, Path(scratch, "game"))
        texts = {it.name: it.read_text("utf-8-sig") for it in sorted(home.glob("*.py"))}
        imported = re.findall(r"^(?:from|import) (\w+)", "\n".join(texts.values()), re.MULTILINE)
        texts = {name: it for name, it in texts.items() if name == original.name or name[:-3] in imported}
        clicks = [f"--click={row['click']}"] if row["click"] else []
        game = Game(binary, home / original.name, ["--keys", key_script("".join(texts.values()), chance), *clicks])
        right = game.states()
        slips = [it for name, text in texts.items() for it in all_slips(name, text.splitlines(), chance)]
        chance.shuffle(slips)
        for slip in slips[: MOST_TRIED if len(right) > FRAMES // 4 else 0]:
            if tally["slips"] == each or tree_of(slip.lines) in (None, tree_of(texts[slip.file].splitlines())):
                continue
            game.write(slip)
            if said := complaint(right, game.states()[: len(right)]):
                began = time.monotonic()
                rank, places = game.rank(slip, "--frames", str(said[0]), "--expect", said[1])
                note = f"{time.monotonic() - began:.1f} s, {said} {places}"
                game.write(changed := with_harmless_changes(slip, chance))
                first, blamed = game.rank(changed, "--frames", str(said[0]), "--was", str(original))
                tally.update(slips=1, among_three=rank is not None, first=rank == 0, first_from_a_version=first == 0)
                about = f"{row['repository']} {slip.file}: {slip.change}"
                print(f"expect {rank}: {about}, {sorted(slip.fair)}, {note}", flush=True)
                print(f"was {first}: {about}, {sorted(changed.fair)}, {blamed}", flush=True)
            (home / slip.file).write_text(texts[slip.file])
    return tally


def main() -> None:
    flags = argparse.ArgumentParser(description=__doc__)
    flags.add_argument("binary")
    flags.add_argument("games", type=Path)
    flags.add_argument("folder", type=Path)
    flags.add_argument("--half", type=int, default=1)
    flags.add_argument("--each", type=int, default=10)
    flags.add_argument("--seed", type=int, default=0)
    given = flags.parse_args()
    rows = list(csv.DictReader(given.games.read_text().splitlines(), delimiter="\t"))[given.half :: 2]

    def one(row: dict[str, str]) -> Counter[str]:
        return study(given.binary, given.folder / row["repository"].replace("/", "+"), row, given.each, given.seed)

    with ThreadPoolExecutor(2) as pool:
        print(dict(sum(pool.map(one, rows), Counter[str]())))


if __name__ == "__main__":
    main()
