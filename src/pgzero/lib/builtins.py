"""pgzero.builtins: what a program has without importing it."""

from pgzero import clock, music, tone
from pgzero.actor import Actor
from pgzero.animation import animate
from pgzero.constants import keymods, keys, mouse
from pgzero.game import exit
from pgzero.keyboard import keyboard
from pgzero.loaders import images, sounds
from pgzero.rect import Rect, ZRect

__all__ = "Actor Rect ZRect animate clock exit images keyboard keymods keys mouse music sounds tone".split()
