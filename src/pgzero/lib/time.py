"""time, as a game sees it: each frame takes exactly a sixtieth of a second, and nothing waits."""

from _pgzero import frame as _frame


def time():
    return _frame() * (1 / 60)


def sleep(seconds):
    pass


monotonic = perf_counter = time


def time_ns():
    return _frame() * 10**9 // 60


class struct_time(tuple):
    _NAMES = "tm_year tm_mon tm_mday tm_hour tm_min tm_sec tm_wday tm_yday tm_isdst".split()

    def __getattr__(self, name):
        if name not in self._NAMES:
            raise AttributeError(f"'time.struct_time' object has no attribute '{name}'")
        return self[self._NAMES.index(name)]

    def __repr__(self):
        return f"time.struct_time({', '.join([f'{name}={part}' for name, part in zip(self._NAMES, self)])})"


def gmtime(seconds=None):
    from datetime import datetime

    moment = datetime.now() if seconds is None else datetime.fromtimestamp(seconds // 1)
    return struct_time((*moment._parts[:6], moment.weekday(), int(moment.strftime("%j")), 0))


localtime = gmtime


def strftime(format, moment=None):
    from datetime import datetime

    return datetime(*(moment or gmtime())[:6]).strftime(format)


def ctime(seconds=None):
    return strftime("%c", gmtime(seconds))
