"""Lists the names that CPython 3.11 has, so that platlab can tell its own gaps from a pupil's mistakes."""

import builtins
import collections
import datetime
import functools
import importlib
import io
import pathlib
import random
import re
import sys
import types

# fmt: off
PROVIDED_MODULES = [
    "__future__", "abc", "collections", "colorsys", "copy", "csv", "dataclasses", "datetime", "enum", "functools",
    "heapq", "itertools", "json", "math", "operator", "os", "os.path", "pathlib", "random", "re", "string",
    "sys", "typing",
]
SUBMODULES = {"collections": ["abc"], "json": ["decoder", "encoder"]}
THIRD_PARTY_MODULES = [
    "PIL", "arcade", "colorama", "cv2", "easygui", "gpiozero", "guizero", "keyboard", "matplotlib", "microbit", "noise",
    "numpy", "pandas", "playsound", "pyautogui", "pygame", "pyglet", "pymunk", "pynput", "pytmx", "pyttsx3", "requests",
    "scipy", "serial", "yaml",
]
# Names that only some systems, or some ways of starting Python, have.
EXTRAS = {
    "builtins": ["WindowsError", "__annotations__", "__builtins__", "__cached__"],
    "os": ["add_dll_directory", "startfile"],
    "sys": ["getwindowsversion", "winver"],
}
CLASSES: list[type] = [
    object, type, types.NoneType, int, bool, float, str, list, tuple, dict, set, frozenset, range, slice, enumerate,
    zip, reversed, property, staticmethod, classmethod, super, type({}.keys()), type({}.values()), type({}.items()),
    types.GeneratorType, types.FunctionType, types.BuiltinFunctionType, types.MethodType, types.ModuleType,
    BaseException, OSError, ImportError, SyntaxError, collections.Counter, collections.OrderedDict,
    collections.defaultdict, collections.deque, functools.partial, random.Random, datetime.date, datetime.time,
    datetime.datetime, datetime.timedelta, re.Match, re.Pattern,
]
# fmt: on


def public(names: list[str]) -> list[str]:
    return [name for name in names if not name.startswith("_")]


def owners() -> dict[str, list[str]]:
    found = {
        "modules": [*public(list(sys.stdlib_module_names)), "_thread", *THIRD_PARTY_MODULES],
        "builtins": dir(builtins),
        "_files.TextIOWrapper": dir(io.TextIOWrapper),
    }
    for name in PROVIDED_MODULES:
        found[name] = public(dir(importlib.import_module(name))) + SUBMODULES.get(name, [])
    found["os"].append("_exit")
    found["sys"] += ["_getframe", "__stdout__", "__stderr__"]
    for kind in CLASSES:
        found[f"{kind.__module__}.{kind.__name__}"] = list(vars(kind))
    found["builtins.BaseException"].append("__notes__")
    found["pathlib.PosixPath"] = public(dir(pathlib.PosixPath))
    found["random.Random"] += public(dir(random.Random))
    return {owner: sorted({*names, *EXTRAS.get(owner, [])}) for owner, names in found.items()}


def listing() -> str:
    lines = [f"{owner}: {' '.join(names)}".strip() for owner, names in sorted(owners().items())]
    return "\n".join(["# Written by tests/python/record.py", *lines, ""])
