"""pygame.mixer.music: one track at a time, and one that waits."""

from _paths import find_sound
from _sound import Slot, Sound, now
from _surface import error

__all__ = (
    "fadeout get_busy get_pos get_volume load pause play queue rewind set_pos set_volume stop unload unpause"
).split()

_slot = Slot(0)
_loaded = _queued = None
_began = 0
_has_stopped = False
# The game loop calls `has_ended` in each frame only once this is set.
is_watched = False
pause, unpause, set_volume = _slot.pause, _slot.unpause, _slot.set_volume


def load(filename, namehint=""):
    global _loaded
    unload()
    _loaded = Sound(find_sound(filename))


def unload():
    global _loaded, _queued
    _slot.stop()
    _loaded = _queued = None


def play(loops=0, start=0.0, fade_ms=0):
    global _began
    if _loaded is None:
        raise error("music not loaded")
    _slot.start(_loaded, loops, 0, fade_ms)
    _began = now()
    if start:
        _slot.go_to(start)


def queue(filename, namehint="", loops=0):
    global _queued, is_watched
    _queued, is_watched = (Sound(find_sound(filename)), loops), True


def stop():
    global _queued, _has_stopped
    _queued, _has_stopped = None, _has_stopped or _slot.sound is not None
    _slot.stop()


def fadeout(time):
    global _queued
    _queued = None
    _slot.fade_out(time)


def get_busy():
    return _slot.paused is None and _slot.is_busy()


def get_volume():
    return _slot.volume


def get_pos():
    return int((now() - _began) * 1000) if _slot.is_busy() else -1


def set_pos(pos):
    if _slot.sound is None:
        raise error("Music isn't playing")
    _slot.go_to(pos)


def rewind():
    if _slot.sound is not None:
        _slot.go_to(0)


def has_ended():
    """Whether a track has ended since this was last asked. It starts the one that waits."""
    global _has_stopped, _loaded, _queued
    ended, _has_stopped = _has_stopped, False
    if _slot.sound is None or _slot.is_busy():
        return ended
    _slot.stop()
    if _queued is not None:
        (_loaded, loops), _queued = _queued, None
        play(loops)
    return True
