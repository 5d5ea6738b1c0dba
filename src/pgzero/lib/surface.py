"""pygame's Surface and Color, and the window."""

import _drawing
import _transform
from _boxes import overlap
from _pgzero import unsupported
from _rect import Rect

SRCALPHA = 65536


class error(RuntimeError):
    pass


def _channel(index):
    def put(self, value):
        self[index] = value

    return property(lambda self: self._parts[index], put)


class Color:
    __hash__ = None
    r, g, b, a = _channel(0), _channel(1), _channel(2), _channel(3)

    def __init__(self, *parts):
        self._parts = list(_drawing.colour(parts[0] if len(parts) == 1 else parts))

    def __len__(self):
        return 4

    def __getitem__(self, index):
        return tuple(self._parts)[index]

    def __setitem__(self, index, value):
        if not isinstance(value, int):
            raise TypeError("invalid color argument")
        if not 0 <= value <= 255:
            raise ValueError("color exceeds allowed range")
        self._parts[index] = value

    def __iter__(self):
        return iter(self._parts)

    def __eq__(self, other):
        if isinstance(other, tuple) and len(other) == 3:
            other += (255,)
        return isinstance(other, (tuple, Color)) and self._parts == list(other)

    def __repr__(self):
        return repr(tuple(self._parts))


class Surface:
    get_size, get_width, get_height = _transform.get_size, _transform.get_width, _transform.get_height
    copy = __copy__ = _transform.copy

    def __init__(self, size, flags=0, depth=32):
        _transform.init_surface(self, size, flags & SRCALPHA)
        if size[0] <= -1 or size[1] <= -1:
            raise error("Invalid resolution for Surface")

    def __repr__(self):
        return "<Surface(%dx%dx32 SW)>" % self.get_size()

    def get_rect(self, **places):
        rect = Rect((0, 0), self.get_size())
        for name, place in places.items():
            setattr(rect, name, place)
        return rect

    def convert(self, like=None):
        return _transform.convert(self, False)

    def convert_alpha(self, like=None):
        return _transform.convert(self, True)

    def subsurface(self, *rect):
        return _transform.crop(self, Rect(*rect))

    def fill(self, color, rect=None, special_flags=0):
        if special_flags:
            unsupported("special_flags")
        whole = self.get_rect()
        rect = whole if rect is None else Rect(rect)
        # pygame slides a box that starts off the top or left into view.
        rect = Rect(max(rect.x, 0), max(rect.y, 0), rect.w, rect.h) if overlap(rect, whole) else Rect(0, 0, 0, 0)
        _drawing.rect(self, color, rect, 0)
        return rect.clip(self.get_clip())

    def blit(self, source, dest, area=None, special_flags=0):
        if special_flags:
            unsupported("special_flags")
        if area is not None:
            area = Rect(area)
            part = area.clip(source.get_rect())
            if not part:
                return Rect(dest[0], dest[1], 0, 0)
            source = _transform.crop(source, part)
            dest = int(dest[0]) + part.x - area.x, int(dest[1]) + part.y - area.y
        return Rect(_drawing.blit(self, source, dest))

    def get_clip(self):
        return Rect(_transform.get_clip(self))

    def set_clip(self, *rect):
        _transform.set_clip(self, self.get_rect() if rect[0] is None else Rect(*rect))

    def get_at(self, place):
        return Color(_transform.pixel(self, place))

    def set_at(self, place, color):
        _drawing.rect(self, color, (place, (1, 1)), 0)

    def get_alpha(self):
        return _transform.get_look(self)[0]

    def get_colorkey(self):
        return _transform.get_look(self)[1]

    def set_alpha(self, value, flags=0):
        _transform.set_look(self, 255 if value is None else min(max(int(value), 0), 255), self.get_colorkey())

    def set_colorkey(self, color, flags=0):
        _transform.set_look(self, self.get_alpha(), color)


def set_mode(size=(0, 0), flags=0, depth=0, display=0, vsync=0):
    """The window stays one object, and goes black."""
    if isinstance(size, (tuple, list)) and 0 in size:
        unsupported("a window as large as the screen")
    if isinstance(size, (tuple, list)) and not all([isinstance(side, (int, float)) for side in size]):
        raise TypeError("size must be two numbers")
    if min(size) < 0:
        raise error("Cannot set negative sized display mode")
    _transform.init_surface(window, size, False)
    return window


window = Surface((100, 100))
_transform.use_window(window, Surface)
