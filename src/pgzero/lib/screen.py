"""pgzero.screen. A method that only passes its parameters on costs no call."""

import _text
from _screen import blit, circle, clear, fill, filled_circle, filled_rect, line, use_library
from _screen import rect as outline
from pgzero import ptext
from pgzero.loaders import images

_load = images.load
use_library(images.cache, ptext)


class SurfacePainter:
    text = _text.text

    def __init__(self, screen):
        self._screen = screen

    def line(self, start, end, color):
        return line(self, start, end, color)

    def circle(self, pos, radius, color):
        return circle(self, pos, radius, color)

    def filled_circle(self, pos, radius, color):
        return filled_circle(self, pos, radius, color)

    def rect(self, rect, color):
        return outline(self, rect, color)

    def filled_rect(self, rect, color):
        return filled_rect(self, rect, color)

    def textbox(self, *args, **kwargs):
        ptext.drawbox(*args, surf=self._screen.surface, **kwargs)


class Screen:
    def __init__(self, surface):
        self.surface = surface
        self.width, self.height = surface.get_size()
        self.draw = SurfacePainter(self)

    def clear(self):
        return clear(self)

    def fill(self, color):
        return fill(self, color)

    def blit(self, image, pos):
        return blit(self, image, pos)
