"""pgzero.actor. Its private attributes have the real ones' names, because sprite helpers use them."""

from math import atan2, degrees, sqrt

import _body
import _drawing
import _rect
import _transform
from _actor import calculate_anchor, fit_image, place_anchor, turn_anchor
from _body import pair
from _pgzero import nearest
from _rect import ANCHOR, ANCHOR_OFFSET, Box, number
from pgzero.loaders import images

POS_TOPLEFT = None
ANCHOR_CENTER = None
SYMBOLIC_POSITIONS = "topleft bottomleft topright bottomright midtop midleft midbottom midright center".split()
ANCHORS = {
    axis: {word: calculate_anchor(word, axis, 1) for word in (first, "center", "middle", last)}
    for axis, first, last in (("x", "left", "right"), ("y", "top", "bottom"))
}


def transform_anchor(x, y, width, height, angle):
    return turn_anchor(x, y, width, height, angle)


class ZRect(_rect.ZRect):
    """An Actor's own box."""

    __init__ = _body.init_view

    def _made(self, *numbers):
        return _rect.ZRect(*numbers)


def _way_to(actor, target):
    x, y = target.pos if isinstance(target, Actor) else target
    own_x, own_y = actor.pos
    return x - own_x, own_y - y


class Actor(Box):
    x, y = number(0, ANCHOR), number(1, ANCHOR)
    pos = pair(ANCHOR, ANCHOR)
    draw = _drawing.draw
    clip_ip = _rect.ZRect.clip_ip
    _anchor = pair(ANCHOR_OFFSET, ANCHOR_OFFSET)
    _calc_anchor = place_anchor
    _anchor_value = (0, 0)
    _angle = 0.0

    def __init__(self, image, pos=None, anchor=None, **kwargs):
        places = [name for name in kwargs if name in SYMBOLIC_POSITIONS]
        for name in kwargs:
            meant = name not in places and nearest(name, [place for place in SYMBOLIC_POSITIONS if place not in places])
            if meant:
                raise TypeError(f"Unexpected keyword argument '{name}' (did you mean '{meant}'?)")
        _body.init_actor(self)
        self.image = image
        self.anchor = ("center", "center") if anchor is None else anchor
        if pos and places:
            raise TypeError("'pos' argument cannot be mixed with 'topleft', 'topright' etc. argument.")
        if len(places) > 1:
            raise TypeError("Only one 'topleft', 'topright' etc. argument is allowed.")
        if pos:
            self.pos = pos
        elif places:
            setattr(self, places[0], kwargs[places[0]])
        else:
            self.topleft = (0, 0)

    @property
    def _rect(self):
        return ZRect(self)

    @_rect.setter
    def _rect(self, rect):
        self.topleft, self.size = rect.topleft, rect.size

    @property
    def image(self):
        return self._image_name

    @image.setter
    def image(self, name):
        self._image_name = name
        self._surf = self._orig_surf = images.load(name)
        self._update_pos()

    @property
    def anchor(self):
        return self._anchor_value

    @anchor.setter
    def anchor(self, anchor):
        self._anchor_value = anchor
        self._calc_anchor()

    @property
    def angle(self):
        return self._angle

    @angle.setter
    def angle(self, angle):
        self._angle = angle
        self._surf = _transform.rotate(self._orig_surf, angle)
        place = self._take_size()
        (x, y), (width, height) = self._untransformed_anchor, self._orig_surf.get_size()
        self._anchor = turn_anchor(x, y, width, height, angle)
        self.pos = place

    def _take_size(self):
        """Makes the box the size of the image, and gives the place where the anchor was."""
        place = self.pos
        fit_image(self)
        return place

    def _update_pos(self):
        place = self._take_size()
        self._calc_anchor()
        self.pos = place

    def angle_to(self, target):
        across, up = _way_to(self, target)
        return degrees(atan2(up, across))

    def distance_to(self, target):
        across, up = _way_to(self, target)
        return sqrt(across * across + up * up)
