import __main__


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


class _Version(tuple):
    major, minor, micro = 3, 11, 0


stdout = _Output()
stderr = _Output()
argv = [__main__.__file__]
path = [__main__.__file__.rpartition("/")[0]]
platform = "linux"
maxsize = 2**63 - 1
version_info = _Version((3, 11, 0, "final", 0))


def exit(status=None, /):
    raise SystemExit if status is None else SystemExit(status)


def getrecursionlimit():
    return 1000
