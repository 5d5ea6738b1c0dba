"""pygame: the parts that Pygame Zero programs borrow."""

from _surface import Surface, error
from pygame import color, display, draw, image, joystick, key, mask, math, mixer, mouse, rect, surface, time, transform
from pygame.locals import *
from pygame.math import Vector2

__version__ = "2.6.1"


def init():
    return 5, 0


def quit():
    pass
