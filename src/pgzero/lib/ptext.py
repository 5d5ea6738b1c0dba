"""pgzero.ptext."""

from _rect import Rect
from _text import draw
from pgzero.loaders import fonts

DEFAULT_FONT_NAME = None
DEFAULT_FONT_SIZE = 24
_font = fonts.load


def drawbox(text, rect, anchor=None, **style):
    if "fontsize" in style or "width" in style:
        name = "fontsize" if "fontsize" in style else "width"
        raise TypeError(f"pgzero.ptext.draw() got multiple values for keyword argument '{name}'")
    rect = Rect(rect)
    across, down = anchor or (0.5, 0.5)
    place = rect.x + across * rect.w, rect.y + down * rect.h
    draw(text, place, _room=rect.size, anchor=(across, down), **style)
