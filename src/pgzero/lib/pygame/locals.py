"""pygame.locals: constants."""

from _rect import Rect
from _surface import SRCALPHA, Color
from pgzero.constants import keymods as _keymods
from pgzero.constants import keys as _keys

FULLSCREEN = -2147483648
RESIZABLE = 16
NOFRAME = 32
SCALED = 512
DOUBLEBUF = 1073741824
HWSURFACE = 1
QUIT = 256
KEYDOWN = 768
KEYUP = 769
MOUSEMOTION = 1024
MOUSEBUTTONDOWN = 1025
MOUSEBUTTONUP = 1026

for _name, _key in _keys.__members__.items():
    _name = _name.lower() if len(_name) == 1 else _name.removeprefix("K_")
    globals()["K_" + _name] = int(_key)
for _name, _key in _keymods.__members__.items():
    globals()["KMOD_" + _name] = int(_key)
