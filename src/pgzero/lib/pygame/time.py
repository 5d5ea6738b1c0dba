"""pygame.time, which counts frames."""

from _pgzero import frame as _frame


def get_ticks():
    return _frame() * 1000 // 60


class Clock:
    def __init__(self):
        self._last = get_ticks()
        self._gap = 0

    def tick(self, framerate=0):
        self._gap = get_ticks() - self._last
        self._last += self._gap
        return self._gap

    def get_time(self):
        return self._gap

    def get_fps(self):
        return 60.0


def wait(milliseconds):
    return milliseconds


delay = wait
