"""pathlib's Path, as it is on Linux."""

import os as _os


class PosixPath:
    def __init__(self, *parts):
        text = _os.path.join("", *[_os.fspath(part) for part in parts])
        root = ["/"] if text.startswith("/") else []
        self.parts = tuple(root + [part for part in text.split("/") if part not in ("", ".")])
        self.name = self.parts[-1] if len(self.parts) > len(root) else ""
        dot = self.name.rfind(".")
        self.suffix = self.name[dot:] if 0 < dot < len(self.name) - 1 else ""
        self.stem = self.name.removesuffix(self.suffix)

    def __str__(self):
        return _os.path.join("", *self.parts) or "."

    __fspath__ = as_posix = __str__

    def __repr__(self):
        return f"PosixPath({str(self)!r})"

    def __eq__(self, other):
        return self.parts == other.parts if isinstance(other, Path) else NotImplemented

    def __lt__(self, other):
        return self.parts < other.parts if isinstance(other, Path) else NotImplemented

    def __hash__(self):
        return hash(self.parts)

    def __truediv__(self, other):
        return Path(self, other) if isinstance(other, (str, Path)) else NotImplemented

    def __rtruediv__(self, other):
        return Path(other, self) if isinstance(other, str) else NotImplemented

    def joinpath(self, *parts):
        return Path(self, *parts)

    @property
    def parent(self):
        return Path(*self.parts[:-1]) if self.name else self

    @property
    def parents(self):
        return (self.parent, *self.parent.parents) if self.name else ()

    def with_name(self, name):
        return self.parent / name

    def with_suffix(self, suffix):
        if suffix == "." or suffix[:1] not in ("", "."):
            raise ValueError(f"Invalid suffix {suffix!r}")
        return self.with_name(self.stem + suffix)

    @staticmethod
    def cwd():
        return Path(_os.getcwd())

    def absolute(self):
        return self.cwd() / self

    def resolve(self):
        return Path(_os.path.abspath(self))

    def exists(self):
        return _os.path.exists(self)

    def is_file(self):
        return _os.path.isfile(self)

    def is_dir(self):
        return _os.path.isdir(self)

    def iterdir(self):
        for name in _os.listdir(self):
            yield self / name

    def glob(self, pattern):
        start, star, end = pattern.partition("*")
        if set(start + end) & set("*?[/"):
            _unsupported(f"the pattern {pattern!r} in glob")
        for path in self.iterdir() if self.is_dir() else ():
            if path.name.startswith(start) and path.name[len(start) :].endswith(end) if star else path.name == start:
                yield path

    def mkdir(self, mode=0o777, parents=False, exist_ok=False):
        if not (exist_ok and self.is_dir()):
            (_os.makedirs if parents else _os.mkdir)(str(self))

    def unlink(self, missing_ok=False):
        if self.exists() or not missing_ok:
            _os.remove(str(self))

    def open(self, *how, **named):
        return open(self, *how, **named)

    def read_text(self, encoding=None, errors=None):
        return open(self, encoding=encoding).read()

    def write_text(self, data, encoding=None, errors=None, newline=None):
        return open(self, "w", encoding=encoding).write(data)


Path = PosixPath
