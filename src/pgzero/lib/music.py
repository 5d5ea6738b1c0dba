"""pgzero.music."""

import _music
from _music import get_pos, get_volume, pause, rewind, set_pos, set_volume, stop, unpause
from pgzero import loaders as _loaders


class _MusicLoader(_loaders.SoundLoader):
    TYPE = "music"
    ENDINGS = [".mp3", ".ogg", ".oga"]
    ASSUMPTION = "its music is assumed to exist"


_tracks = _MusicLoader("music")


def play(name):
    _music.load(_tracks.load(name))
    _music.play(-1)


def play_once(name):
    _music.load(_tracks.load(name))
    _music.play()


def queue(name):
    _music.queue(_tracks.load(name))


def is_playing(name):
    return _music.get_busy()


def fadeout(seconds):
    _music.fadeout(int(seconds * 1000))
