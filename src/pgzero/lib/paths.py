"""The files that a program names to pygame itself, by a path of its own."""

import _files
from _pgzero import assume
from _sound import Sound
from pgzero.loaders import find_file, spelt_on_disk

_noted = set()


def find(given):
    """The file's path from the program's folder."""
    asked = _files.inside(given)
    path = find_file(spelt_on_disk(asked) or "")
    if path is None:
        raise FileNotFoundError(f"No file '{given}' found in working directory '{_files.HOME}'.")
    if path != asked and asked not in _noted:
        _noted.add(asked)
        assume(f"The program asks for {asked}, and the file is {path}. Only Windows and macOS allow that.")
    return path


def find_sound(given):
    """The same, or a Sound's own file. A program that came without its files plays on in silence."""
    if isinstance(given, Sound):
        return given._source
    try:
        return find(given)
    except FileNotFoundError:
        if spelt_on_disk("images") is not None:
            raise
        return str(given)
