"""pygame.key."""

from _keyboard import is_down as _is_down
from pgzero.keyboard import keyboard as _keyboard


class ScancodeWrapper:
    def __getitem__(self, key):
        return _is_down(_keyboard, key)


def get_pressed():
    return ScancodeWrapper()
