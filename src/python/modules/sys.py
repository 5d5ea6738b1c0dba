import __main__
from _platlab import loaded_module as _loaded_module


class _Output:
    def write(self, text):
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        print(text, end="")
        return len(text)

    def flush(self):
        pass

    def __getattr__(self, name):
        _unsupported(f"sys.stdout.{name}")


class _Modules:
    """CPython has loaded other modules than platlab has, so only a name that is found gets an answer."""

    def __getitem__(self, name, default=None):
        return _loaded_module(name) or _unsupported(f"sys.modules[{name!r}]")

    get = __getitem__

    def __contains__(self, name):
        return bool(self[name])

    def _refuse(self, *arguments):
        _unsupported("this use of sys.modules")

    __getattr__ = __setitem__ = __delitem__ = __iter__ = __len__ = __repr__ = _refuse


class _Version(tuple):
    major, minor, micro = 3, 11, 0


stdout = _Output()
stderr = _Output()
modules = _Modules()
argv = [__main__.__file__]
path = [__main__.__file__.rpartition("/")[0]]
platform = "linux"
maxsize = 2**63 - 1
version_info = _Version((3, 11, 0, "final", 0))


def exit(status=None, /):
    raise SystemExit if status is None else SystemExit(status)


def getrecursionlimit():
    return 1000
