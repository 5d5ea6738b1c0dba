"""pgzero.screen."""

import _text
from _drawing import blit, fill, screen_circle, screen_line, screen_rect
from pgzero import ptext
from pgzero.loaders import images


class SurfacePainter:
    text = _text.text

    def __init__(self, screen):
        self._screen = screen

    def line(self, start, end, color):
        screen_line(self, start, end, color)

    def circle(self, pos, radius, color):
        screen_circle(self, pos, radius, color, 1)

    def filled_circle(self, pos, radius, color):
        screen_circle(self, pos, radius, color, 0)

    def rect(self, rect, color):
        screen_rect(self, rect, color, 1)

    def filled_rect(self, rect, color):
        screen_rect(self, rect, color, 0)

    def textbox(self, *args, **kwargs):
        ptext.drawbox(*args, surf=self._screen.surface, **kwargs)


class Screen:
    def __init__(self, surface):
        self.surface = surface
        self.width, self.height = surface.get_size()
        self.draw = SurfacePainter(self)

    def clear(self):
        fill(self.surface, (0, 0, 0))

    def fill(self, color):
        fill(self.surface, color)

    def blit(self, image, pos):
        blit(self.surface, images.load(image) if isinstance(image, str) else image, pos)
