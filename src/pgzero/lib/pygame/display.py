"""pygame.display."""

import _surface
from _surface import set_mode


def get_surface():
    return _surface.window


def set_caption(title, icontitle=None):
    pass


def set_icon(surface):
    pass


def update(rectangle=None):
    pass


def flip():
    pass
