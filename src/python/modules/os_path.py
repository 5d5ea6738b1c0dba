import _files


sep = "/"
normpath = _files.tidy


def isabs(s):
    return s.startswith("/")


def join(a, *p):
    _files.checked(a)
    for part in p:
        if not isinstance(part, str):
            raise TypeError(f"join() argument must be str, bytes, or os.PathLike object, not {type(part).__name__!r}")
        a = part if isabs(part) or not a else a.removesuffix("/") + "/" + part
    return a


def split(p):
    folder, slash, name = _files.checked(p).rpartition("/")
    return folder.rstrip("/") or folder + slash, name


def dirname(p):
    return split(p)[0]


def basename(p):
    return split(p)[1]


def splitext(p):
    _, dot, ending = basename(p).lstrip(".").rpartition(".")
    return (p.removesuffix(dot + ending), dot + ending) if dot else (p, "")


def abspath(path):
    return normpath(join(_files.HOME, path))


realpath = abspath


def isdir(s):
    return s != "" and _files.is_folder(_files.inside(s))


def isfile(path):
    return _files.is_file(_files.inside(path))


def exists(path):
    return isdir(path) or isfile(path)
