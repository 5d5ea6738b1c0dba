"""time, as a game sees it: each frame takes exactly a sixtieth of a second, and nothing waits."""

from _pgzero import frame as _frame


def time():
    return _frame() * (1 / 60)


def sleep(seconds):
    pass


monotonic = perf_counter = time
