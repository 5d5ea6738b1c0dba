"""pygame.mouse."""

from pgzero import game as _game


def get_pos():
    return _game._mouse_place


def get_pressed(num_buttons=3):
    return tuple([button in _game._buttons_down for button in range(1, num_buttons + 1)])


def set_visible(value):
    return True
