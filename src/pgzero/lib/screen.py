"""pgzero.screen."""

import _drawing
from _rect import RECT_CLASSES
from pgzero import ptext
from pgzero.loaders import images


def _rounded(place):
    x, y = place
    return round(x), round(y)


class SurfacePainter:
    def __init__(self, screen):
        self._screen = screen

    def line(self, start, end, color):
        _drawing.line(self._screen.surface, color, _rounded(start), _rounded(end), 1)

    def circle(self, pos, radius, color):
        _drawing.circle(self._screen.surface, color, _rounded(pos), radius, 1)

    def filled_circle(self, pos, radius, color):
        _drawing.circle(self._screen.surface, color, _rounded(pos), radius, 0)

    def rect(self, rect, color):
        if not isinstance(rect, RECT_CLASSES):
            raise TypeError("screen.draw.rect() requires a rect to draw")
        _drawing.rect(self._screen.surface, color, rect, 1)

    def filled_rect(self, rect, color):
        if not isinstance(rect, RECT_CLASSES):
            raise TypeError("screen.draw.filled_rect() requires a rect to draw")
        _drawing.rect(self._screen.surface, color, rect, 0)

    def text(self, *args, **kwargs):
        ptext.draw(*args, surf=self._screen.surface, **kwargs)

    def textbox(self, *args, **kwargs):
        ptext.drawbox(*args, surf=self._screen.surface, **kwargs)


class Screen:
    def __init__(self, surface):
        self.surface = surface
        self.width, self.height = surface.get_size()
        self.draw = SurfacePainter(self)

    def clear(self):
        _drawing.fill(self.surface, (0, 0, 0))

    def fill(self, color):
        _drawing.fill(self.surface, color)

    def blit(self, image, pos):
        _drawing.blit(self.surface, images.load(image) if isinstance(image, str) else image, pos)
