"""pgzero.keyboard. The commonest keys are answered without coming here."""

from _keyboard import is_down
from pgzero.constants import keys


class Keyboard:
    def __getattr__(self, name):
        if name.startswith("__"):
            raise AttributeError(name)
        if name.startswith("K_") and not name[2:].isdigit():
            name = name[2:]
        return is_down(keyboard, keys[name.upper()])

    def __getitem__(self, key):
        return is_down(keyboard, key) if isinstance(key, keys) else getattr(self, key)


keyboard = Keyboard()
