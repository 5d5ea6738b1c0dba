"""pgzero.music, in silence. A track never comes to its end."""

from pgzero import loaders as _loaders


class _MusicLoader(_loaders.SoundLoader):
    TYPE = "music"
    ENDINGS = [".mp3", ".ogg", ".oga"]
    ASSUMPTION = "its music is assumed to exist"


_tracks = _MusicLoader("music")
_speaker = _loaders.Sound("")
_playing = False
_paused = False
get_volume = _speaker.get_volume
set_volume = _speaker.set_volume


def _start(track):
    global _playing, _paused
    track.play()
    _playing = True
    _paused = False


def play(name):
    _start(_tracks.load(name))


def play_once(name):
    play(name)


def queue(name):
    _tracks.load(name)


def is_playing(name):
    return _playing and not _paused


def pause():
    global _paused
    _paused = True


def unpause():
    global _paused
    _paused = False


def stop():
    global _playing
    _playing = False


def fadeout(seconds):
    stop()


def rewind():
    pass
