"""pgzero.constants: the names of keys and mouse buttons."""

from enum import IntEnum

from _keyboard import key_table

_SIDES = {"SHIFT": 1, "CTRL": 64, "ALT": 256, "GUI": 1024, "META": 1024}
_modifiers = [("NONE", 0), ("NUM", 4096), ("CAPS", 8192), ("MODE", 16384)]
for _name, _left in _SIDES.items():
    _modifiers += [("L" + _name, _left), ("R" + _name, 2 * _left), (_name, 3 * _left)]

mouse = IntEnum("mouse", [("LEFT", 1), ("MIDDLE", 2), ("RIGHT", 3), ("WHEEL_UP", 4), ("WHEEL_DOWN", 5)])
keys = IntEnum("keys", key_table())
keymods = IntEnum("keymods", _modifiers)
del _modifiers
