"""pygame: the parts that Pygame Zero programs borrow."""

from _pgzero import assume as _assume
from _rect import ZRect as _ZRect
from _surface import Surface, error
from pygame import (
    color,
    display,
    draw,
    font,
    image,
    joystick,
    key,
    mask,
    math,
    mixer,
    mouse,
    rect,
    surface,
    time,
    transform,
)
from pygame.locals import *
from pygame.math import Vector2

__version__ = "2.6.1"


class FRect(_ZRect):
    _is_noted = False

    def __init__(self, *numbers):
        if not FRect._is_noted:
            FRect._is_noted = True
            _assume("The program uses FRect, which pygame-ce has and pygame does not.")
        super().__init__(*numbers)


def init():
    return 5, 0


def quit():
    pass
