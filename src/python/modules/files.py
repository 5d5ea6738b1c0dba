"""Text files. The program's folder is only ever read: what it writes stays in `_written`."""

from _platlab import folder_names, folder_text, home

HOME = home()

# A path gives the pieces of its file's text, or None once the file is removed.
_written = {}
_made_folders = []
_REASONS = {
    FileNotFoundError: (2, "No such file or directory"),
    FileExistsError: (17, "File exists"),
    IsADirectoryError: (21, "Is a directory"),
}


class UnsupportedOperation(OSError, ValueError):
    pass


def fail(kind, path):
    raise kind(*_REASONS[kind], checked(path))


def tidy(path):
    parts = []
    for part in checked(path).split("/"):
        if part == ".." and parts and parts[-1] != "..":
            parts.pop()
        elif part not in ("", "."):
            parts.append(part)
    return ("/" if checked(path).startswith("/") else "") + "/".join(parts) or "."


def checked(path):
    if hasattr(type(path), "__fspath__"):
        path = path.__fspath__()
    if not isinstance(path, str):
        raise TypeError(f"expected str, bytes or os.PathLike object, not {type(path).__name__}")
    return path


def inside(path):
    """The path from the program's folder. Windows pupils write it with backslashes."""
    path = checked(path).replace("\\", "/")
    whole = tidy(path if path.startswith("/") else f"{HOME}/{path}") + "/"
    if not whole.startswith(HOME + "/") or path[1:2] == ":":
        _unsupported("a path outside the program's own folder")
    return whole[len(HOME) + 1 : -1]


def is_folder(place):
    return place in _made_folders or folder_names(place) is not None


def is_file(place):
    if place in _written:
        return _written[place] is not None
    folder, _, name = place.rpartition("/")
    return name in (folder_names(folder) or ()) and not is_folder(place)


def names_in(place):
    changed = [path.rpartition("/") for path in [*_written, *_made_folders]]
    names = {*(folder_names(place) or ()), *[name for folder, _, name in changed if folder == place]}
    return sorted(name for name in names if _written.get(f"{place}/{name}".lstrip("/"), []) is not None)


def make_folder(place):
    _made_folders.append(place)


def remove(place):
    _written[place] = None


def open_text(file, mode, encoding, newline):
    file = checked(file)
    place = inside(file)
    if mode.strip("rwax+tb") or len(set(mode)) < len(mode):
        raise ValueError(f"invalid mode: {mode!r}")
    if len(set(mode) & set("rwax")) != 1:
        raise ValueError("must have exactly one of create/read/write/append mode")
    if "b" in mode:
        _unsupported("a binary file")
    if file and is_folder(place):
        fail(IsADirectoryError, file)
    exists = is_file(place)
    if not file or not is_folder(place.rpartition("/")[0]) or ("r" in mode and not exists):
        fail(FileNotFoundError, file)
    if "x" in mode and exists:
        fail(FileExistsError, file)
    pieces = [] if "w" in mode or not exists else _written.get(place) or _saved(place, encoding, newline)
    if newline is None and not set(mode) & set("wax+") and any("\r" in piece for piece in pieces):
        pieces = [_plain_newlines("".join(pieces))]
    stream = TextIOWrapper(file, mode, pieces)
    if stream.writable():
        pieces.append("")
        _written[place] = pieces
    return stream


def _saved(place, encoding, newline):
    text = folder_text(place)
    encoding = (encoding or "utf8").lower().replace("-", "").replace("_", "")
    if encoding == "utf8sig":
        text = text.removeprefix("\ufeff")
    elif encoding != "utf8" and not text.isascii():
        _unsupported("a file that is not UTF-8")
    return [_plain_newlines(text) if newline is None else text]


def _plain_newlines(text):
    return text.replace("\r\n", "\n").replace("\r", "\n")


class TextIOWrapper:
    def __init__(self, name, mode, pieces):
        self.name = name
        self.mode = mode
        self.closed = False
        self._pieces = pieces
        self.seek(0, 2 if "a" in mode else 0)

    def readable(self):
        return "r" in self.mode or "+" in self.mode

    def writable(self):
        return "r" not in self.mode or "+" in self.mode

    def _check(self, allowed=True, complaint=""):
        if self.closed:
            raise ValueError("I/O operation on closed file.")
        if not allowed:
            raise UnsupportedOperation(complaint)

    def seek(self, offset, whence=0):
        self._check()
        if offset or whence == 1:
            _unsupported("a seek to the middle of a file")
        *lines, last = ("" if whence else "".join(self._pieces)).split("\n")
        # The lines still to be read, with the next one last.
        self._unread = ([last] if last else []) + [line + "\n" for line in reversed(lines)]
        return 0

    def _take(self, size, one_line):
        self._check(self.readable(), "not readable")
        taken = []
        size = -1 if size is None else size
        while self._unread and size and not (one_line and taken):
            line = self._unread.pop()
            if 0 < size < len(line):
                self._unread.append(line[size:])
                line = line[:size]
            taken.append(line)
            size -= len(line)
        return taken

    def read(self, size=-1):
        return "".join(self._take(size, False))

    def readline(self, size=-1):
        return "".join(self._take(size, True))

    def readlines(self):
        return self._take(-1, False)

    def __iter__(self):
        return self

    def __next__(self):
        if line := self.readline():
            return line
        raise StopIteration

    def _cut_off_unread(self):
        rest = "".join(reversed(self._unread))
        self._pieces[:] = ["".join(self._pieces).removesuffix(rest)]
        self._unread = []
        return rest

    def write(self, text):
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        self._check(self.writable(), "not writable")
        if "a" in self.mode:
            self._unread = []
        kept = self._cut_off_unread()[len(text) :] if self._unread else ""
        self._pieces.append(text + kept)
        self._unread = kept.splitlines(True)[::-1]
        return len(text)

    def writelines(self, lines):
        for line in lines:
            self.write(line)

    def truncate(self, size=None):
        self._check(self.writable(), "not writable")
        if size is None:
            self._cut_off_unread()
        else:
            self._pieces[:] = ["".join(self._pieces)[:size]]
            self._unread = []

    def flush(self):
        self._check()

    def close(self):
        self.closed = True

    def __enter__(self):
        self._check()
        return self

    def __exit__(self, *error):
        self.close()
