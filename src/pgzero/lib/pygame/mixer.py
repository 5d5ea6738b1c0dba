"""pygame.mixer."""

import _music as music
import _sound
from _paths import find_sound as _find_sound
from _sound import Channel, find_channel


class Sound(_sound.Sound):
    def __init__(self, file):
        super().__init__(_find_sound(file))


def init(*settings, **named_settings):
    pass


def _for_each_channel(action):
    def for_each(*args):
        for slot in _sound.slots:
            action(slot, *args)

    return for_each


pre_init = init
stop = quit = _for_each_channel(_sound.Slot.stop)
pause, unpause = _for_each_channel(_sound.Slot.pause), _for_each_channel(_sound.Slot.unpause)
fadeout = _for_each_channel(_sound.Slot.fade_out)


def get_init():
    return 22050, -16, 2


def get_busy():
    return any([slot.is_busy() for slot in _sound.slots])


def get_num_channels():
    return len(_sound.slots)


def set_num_channels(count):
    while len(_sound.slots) > count:
        _sound.slots.pop().stop()
    while len(_sound.slots) < count:
        _sound.slots.append(_sound.Slot(len(_sound.slots) + 1))
