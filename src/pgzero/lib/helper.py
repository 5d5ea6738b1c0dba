"""pgzhelper, the course's sprite helper: an Actor that can be cropped, scaled, flipped and animated."""

import math
import time

import _transform
from _rect import Rect as _WholeRect
from _surface import Surface, set_mode, window
from pgzero import actor as _stock
from pgzero import game
from pgzero.constants import keys
from pgzero.keyboard import keyboard
from pgzero.loaders import images as _images
from pgzero.rect import Rect

__all__ = """Actor Collide set_fullscreen toggle_fullscreen hide_mouse show_mouse distance_to direction_to game
    keyboard keys Rect""".split()


def set_fullscreen():
    set_mode(window.get_size())


def hide_mouse():
    pass


set_windowed = toggle_fullscreen = set_fullscreen
show_mouse = hide_mouse


def distance_to(from_x, from_y, to_x, to_y):
    return math.sqrt((to_x - from_x) ** 2 + (to_y - from_y) ** 2)


def direction_to(from_x, from_y, to_x, to_y):
    angle = math.degrees(math.atan2(from_y - to_y, to_x - from_x))
    return angle if angle > 0 else 360 + angle


class Collide:
    @staticmethod
    def circle_point(x1, y1, radius, x2, y2):
        return (x2 - x1) ** 2 + (y2 - y1) ** 2 < radius**2

    @staticmethod
    def circle_circle(x1, y1, r1, x2, y2, r2):
        return Collide.circle_point(x1, y1, r1 + r2, x2, y2)

    @staticmethod
    def obb_point(x, y, w, h, angle, px, py):
        rise, run = math.sin(math.radians(angle)), math.cos(math.radians(angle))
        across, down = px - x, py - y
        return abs(across * run - down * rise) < w / 2 and abs(down * run + across * rise) < h / 2


def _place_of(target):
    x, y = target.pos if isinstance(target, Actor) else target
    return x, y


def _setting(name):
    """An attribute that changes how the image is drawn."""

    def put(self, value):
        setattr(self, name, value)
        self._transform_surf()
        self._settings_changed += 1

    return property(lambda self: getattr(self, name), put)


class Actor(_stock.Actor):
    angle, scale = _setting("_angle"), _setting("_scale")
    flip_x, flip_y = _setting("_flip_x"), _setting("_flip_y")
    _scale = 1
    _flip_x = _flip_y = False
    _images = _subrects = _subrect = _radius = _tested = None
    _image_idx = _animate_counter = _settings_changed = 0

    def __init__(self, image, pos=None, anchor=None, subrect=None, **kwargs):
        # For each image or part of one: how it was last drawn, and under which settings.
        self._seen = {}
        self.fps = 5
        self.direction = 0
        super().__init__(image if isinstance(image, str) else None, pos, anchor, **kwargs)
        if isinstance(image, Surface):
            self._orig_surf = image
            self._update_pos()
        if subrect is not None:
            self.subrect = subrect

    def _transform_surf(self):
        surface = self._orig_surf
        width, height = surface.get_size()
        if self._scale != 1:
            surface = _transform.scale(surface, (int(width * self._scale), int(height * self._scale)))
        if self._flip_x or self._flip_y:
            surface = _transform.flip(surface, self._flip_x, self._flip_y)
        self._surf = _transform.rotate(surface, self._angle)
        place = self._take_size()
        x, y = _stock.transform_anchor(*self._untransformed_anchor, width, height, self._angle)
        self._anchor = x * self._scale, y * self._scale
        self.pos = place
        self._tested = None

    def _solid(self):
        """The image for tests on pixels. The real helper keeps it until the settings are next applied."""
        self._tested = self._tested or self._surf
        return self._tested

    def _show(self, key):
        """The real helper skips the settings for an image that it has shown under them before."""
        self._update_pos()
        if key not in self._seen or self._seen[key][1] != self._settings_changed:
            self._transform_surf()
            self._seen[key] = self._surf, self._settings_changed
        return self._seen[key][0]

    def recalc(self):
        self._surf = self._orig_surf
        self._update_pos()
        self._transform_surf()

    @property
    def image(self):
        return self._image_name

    @image.setter
    def image(self, name):
        self._surf = self._orig_surf = Surface((1, 1), 65536) if name is None else _images.load(name)
        self._image_name = name or ""
        if name is None:
            self._update_pos()
        else:
            self._show(name)

    @property
    def orig_surf(self):
        return self._orig_surf

    @orig_surf.setter
    def orig_surf(self, surface):
        self._orig_surf = surface
        self.recalc()

    @property
    def subrect(self):
        return self._subrect

    @subrect.setter
    def subrect(self, part):
        part = None if part is None else _WholeRect(part)
        if part == self._subrect:
            return
        self._subrect = part
        if part is None:
            self.orig_surf = _images.load(self.image)
        else:
            self._orig_surf = _transform.crop(_images.load(self.image), part)
            self._surf = self._show((self.image, *part))

    @property
    def images(self):
        return self._images

    @images.setter
    def images(self, names):
        self._subrects = None
        self._images = names
        if len(names) > 0:
            self.image = names[0]

    def load_images(self, sheet_name, cols, rows, cnt=0, subrect=None):
        width, height = _images.load(sheet_name).get_size() if subrect is None else _WholeRect(subrect).size
        cells = [(column, row) for row in range(rows) for column in range(cols)]
        self._image_idx = 0
        self._subrects = [
            (int(column * (width / cols)), int(row * (height / rows)), int(width / cols), int(height / rows))
            for column, row in cells
        ]
        if cells:
            self.image = sheet_name
            self.subrect = self._subrects[0]

    def _choose(self, index):
        if self._subrects is None:
            self.image = self._images[index]
        else:
            self.subrect = self._subrects[index]
        self._image_idx = index

    def sel_image(self, newimage):
        try:
            if isinstance(newimage, int):
                self._choose(newimage)
                return True
            self._image_idx = self._images.index(newimage)
            self.image = newimage
        except Exception:
            return False

    def next_image(self):
        if self._subrects is not None:
            self._choose((self._image_idx + 1) % len(self._subrects))
        elif self._images is None:
            self._image_idx = 0
        elif self.image in self._images:
            self._choose((self._images.index(self.image) + 1) % len(self._images))
        else:
            self._choose(0)
        return self._image_idx

    def animate(self):
        beat = int(time.time() * self.fps)
        last = self._animate_counter or beat
        self._animate_counter = beat
        return -1 if beat == last else self.next_image()

    def distance_toXY(self, x, y):
        return distance_to(self.x, self.y, x, y)

    def direction_toXY(self, x, y):
        return direction_to(self.x, self.y, x, y)

    def distance_to(self, target):
        return self.distance_toXY(*_place_of(target))

    def direction_to(self, target):
        return self.direction_toXY(*_place_of(target))

    def point_towards(self, actor, y=None):
        self.angle = self.direction_to(actor)

    def point_towardsXY(self, x, y):
        self.angle = self.direction_toXY(x, y)

    def _stride(self, degrees, distance):
        self.x += distance * math.cos(math.radians(degrees))
        self.y -= distance * math.sin(math.radians(degrees))

    def move_towards(self, target, dist, stop_on_target=True):
        if not isinstance(target, (int, float)):
            if stop_on_target and dist > 0:
                dist = min(dist, self.distance_to(target))
            target = self.direction_to(target)
        self._stride(target, dist)

    def move_towardsXY(self, x, y, dist):
        self._stride(self.direction_toXY(x, y), dist)

    def move_in_direction(self, dist):
        self._stride(self.direction, dist)

    def move_forward(self, dist):
        self._stride(self.angle, dist)

    def move_back(self, dist):
        self._stride(self.angle, -dist)

    def move_left(self, dist):
        self._stride(self.angle + 90, dist)

    def move_right(self, dist):
        self._stride(self.angle - 90, dist)

    def get_rect(self):
        return self._rect

    def collidepoint_pixel(self, x, y=0):
        if isinstance(x, tuple):
            x, y = x[0], x[1]
        place = int(x - self.left), int(y - self.top)
        return int(self._solid().get_rect().collidepoint(place) and _transform.pixel(self._solid(), place)[3] > 127)

    def collide_pixel(self, actor):
        offset = int(actor.left - self.left), int(actor.top - self.top)
        return _transform.first_overlap(self._solid(), actor._solid(), offset, (127, 127))

    def collidelistall_pixel(self, actors):
        return [index for index, actor in enumerate(actors) if self.collide_pixel(actor)]

    def collidelist_pixel(self, actors):
        return (self.collidelistall_pixel(actors) or [-1])[0]

    def obb_collidepoint(self, x, y):
        width, height = self._orig_surf.get_size()
        return Collide.obb_point(*self.center, width * self.scale, height * self.scale, self.angle, x, y)

    @property
    def radius(self):
        if self._radius is None:
            self._radius = min([side * self.scale for side in self._orig_surf.get_size()]) * 0.5
        return self._radius

    @radius.setter
    def radius(self, radius):
        self._radius = radius

    def circle_collidepoint(self, x, y):
        return Collide.circle_point(*self.center, self._radius, x, y)

    def circle_collidecircle(self, actor):
        return Collide.circle_circle(*self.center, self._radius, *actor.center, actor._radius)
