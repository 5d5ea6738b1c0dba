"""pygame.draw. The real functions also give the box that they touched."""

import _drawing
from _pgzero import unsupported as _unsupported
from _rect import Rect as _Rect


def rect(surface, color, rect, width=0, border_radius=0, **corners):
    if corners:
        _unsupported("a rectangle whose corners differ")
    if border_radius > 0:
        across = min(2 * border_radius, *_Rect(rect).size)
        _drawing.rounded(surface, color, rect, (across, across), width)
    else:
        _drawing.rect(surface, color, rect, width)


def ellipse(surface, color, rect, width=0):
    _drawing.rounded(surface, color, rect, _Rect(rect).size, width)


def line(surface, color, start_pos, end_pos, width=1):
    _drawing.line(surface, color, start_pos, end_pos, width)


def lines(surface, color, closed, points, width=1):
    if len(points) < 2:
        raise ValueError("points argument must contain 2 or more points")
    for index in range(0 if closed else 1, len(points)):
        _drawing.line(surface, color, points[index - 1], points[index], width)


def circle(surface, color, center, radius, width=0):
    _drawing.circle(surface, color, center, radius, width)


def polygon(surface, color, points, width=0):
    if width:
        lines(surface, color, True, points, width)
    elif len(points) < 3:
        raise ValueError("points argument must contain more than 2 points")
    else:
        _drawing.polygon(surface, color, list(points))
