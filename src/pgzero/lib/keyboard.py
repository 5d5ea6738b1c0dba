"""pgzero.keyboard. A name that has been read once is answered without coming here."""

from _keyboard import is_down
from pgzero.constants import keys


class Keyboard:
    def __getattr__(self, name):
        if name.startswith("__"):
            raise AttributeError(name)
        bare = name[2:] if name.startswith("K_") and not name[2:].isdigit() else name
        return is_down(keyboard, keys[bare.upper()], name)

    def __getitem__(self, key):
        return is_down(keyboard, key) if isinstance(key, keys) else getattr(self, key)


keyboard = Keyboard()
