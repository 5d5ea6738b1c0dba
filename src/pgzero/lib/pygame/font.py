"""pygame.font. The computer's own fonts are never used, so a run is the same everywhere."""

import _text
from _paths import find as _find
from _pgzero import assume as _assume
from _surface import SRCALPHA as _SRCALPHA
from _surface import Surface as _Surface

_DEFAULT = "freesansbold.ttf"
_missed = set()


def init():
    pass


def quit():
    pass


def get_init():
    return True


def get_default_font():
    return _DEFAULT


def _ignore(self, value):
    pass


class Font:
    set_bold = set_italic = set_underline = _ignore

    def __init__(self, name=None, size=12):
        if not isinstance(size, int):
            raise TypeError(f"'{type(size).__name__}' object cannot be interpreted as an integer")
        self._points = size
        self._is_own = False
        if name is None:
            return
        if name != _DEFAULT:
            self._is_own = _text.init_font(self, _find(name))
            if self._is_own:
                return
            _assume(f"platlab cannot read {name}, so it uses its own font.")
        # pygame shrinks its own font to 11 sixteenths, unless it is asked for by name.
        self._points = -(-size * 16 // 11)

    def size(self, text):
        if not isinstance(text, str):
            raise TypeError("text must be a unicode or bytes")
        # Pygame Zero's layout drops the spaces at the end of a line, and pygame counts them.
        return self._extent(text.replace("\n", " ") + ".")[0] - self._extent(".")[0], self.get_height()

    def _extent(self, text):
        return _text.text_size(text, self, self._points)

    def get_height(self):
        return self._extent("")[1] if self._is_own else max(self._points * 11 // 16, 1)

    def get_linesize(self):
        return self._extent("\n")[1] - self._extent("")[1]

    def render(self, text, antialias, color, background=None):
        text = "" if text is None else text
        surface = _Surface(self.size(text), _SRCALPHA if background is None else 0)
        if background is not None:
            surface.fill(background)
        _text.render(surface, text.replace("\n", " "), self, self._points, color)
        return surface


def SysFont(name, size, bold=False, italic=False):
    if name and str(name) not in _missed:
        _missed.add(str(name))
        _assume(f"The program asks for the font {name}. platlab uses its own, so the sizes of text are assumed.")
    return Font(_DEFAULT if name else None, size)
