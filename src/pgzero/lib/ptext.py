"""pgzero.ptext: reads the many ways of asking for text. The painter lays it out."""

import _drawing
from _rect import Rect
from _surface import window
from pgzero.loaders import fonts

DEFAULT_FONT_NAME = None
DEFAULT_FONT_SIZE = 24
_ALIGNMENTS = {"left": 0, "center": 0.5, "right": 1}
# For each way to place text, the part of its box that is placed. Later ones win.
_POINTS = {
    "topleft": (0, 0),
    "bottomleft": (0, 1),
    "topright": (1, 0),
    "bottomright": (1, 1),
    "midtop": (0.5, 0),
    "midleft": (0, 0.5),
    "midbottom": (0.5, 1),
    "midright": (1, 0.5),
    "center": (0.5, 0.5),
}
_EDGES = {"left": (0, 0), "centerx": (0, 0.5), "right": (0, 1), "top": (1, 0), "centery": (1, 0.5), "bottom": (1, 1)}
_UNUSED = ("sysfontname", "antialias", "bold", "italic", "underline", "strip", "cache")


class _Room(tuple):
    """In place of a font's size: the box that the text must fit."""


def _place(pos, anchor, places):
    x, y = pos or (None, None)
    across, down = anchor or (None, None)
    at, parts = [x, y], [across, down]
    for name, value in places.items():
        if name in _POINTS and value:
            x, y = value
            at, parts = [x, y], list(_POINTS[name])
        elif name in _EDGES and value is not None:
            axis, part = _EDGES[name]
            at[axis], parts[axis] = value, part
        elif name not in _POINTS and name not in _EDGES and name not in _UNUSED:
            raise TypeError(f"draw() got an unexpected keyword argument '{name}'")
    if at[0] is None or at[1] is None:
        raise ValueError(f"Unable to determine {'horizontal' if at[0] is None else 'vertical'} position")
    # Fails as Pygame Zero's own sums do, on a place that is not a number.
    at[0] -= 0
    at[1] -= 0
    return at, (parts[0] or 0, parts[1] or 0)


def _colour(colour, usual=None):
    try:
        return usual if colour is None else _drawing.colour(colour)
    except ValueError:
        raise ValueError("invalid color argument") from None


def draw(
    text,
    pos=None,
    fontname=None,
    fontsize=None,
    *,
    color=None,
    background=None,
    gcolor=None,
    owidth=None,
    ocolor=None,
    shadow=None,
    scolor=None,
    width=None,
    widthem=None,
    lineheight=None,
    align=None,
    alpha=1.0,
    anchor=None,
    angle=0,
    surf=window,
    **places,
):
    at, parts = _place(pos, anchor, places)
    if not isinstance(fontsize, _Room):
        fontsize = round(fontsize or 0) or DEFAULT_FONT_SIZE
    fontname = fontname or DEFAULT_FONT_NAME
    font = fonts.load(fontname) if fontname else None
    if widthem is not None:
        width = widthem * fontsize
    behind = None
    if shadow is not None:
        behind = _colour(scolor, "black")
    elif owidth is not None:
        behind = _colour(ocolor, "black")
    _drawing.text(
        surf,
        text.replace("\t", "    "),
        font,
        fontsize,
        width,
        1.0 if lineheight is None else lineheight,
        parts[0] if align is None else _ALIGNMENTS.get(align, align),
        _colour(color, "white"),
        _colour(gcolor),
        _colour(background),
        owidth,
        shadow,
        behind,
        (round((angle or 0) % 360 / 3) * 3, round(alpha * 16) / 16),
        at,
        parts,
    )


def drawbox(text, rect, anchor=None, **style):
    if "fontsize" in style or "width" in style:
        name = "fontsize" if "fontsize" in style else "width"
        raise TypeError(f"pgzero.ptext.draw() got multiple values for keyword argument '{name}'")
    rect = Rect(rect)
    across, down = anchor or (0.5, 0.5)
    place = rect.x + across * rect.w, rect.y + down * rect.h
    draw(text, place, fontsize=_Room(rect.size), anchor=(across, down), **style)
