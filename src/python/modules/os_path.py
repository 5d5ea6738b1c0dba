import _files


sep = "/"
normpath = _files.tidy


def isabs(s):
    return _files.checked(s).startswith("/")


def join(a, *p):
    a = _files.checked(a)
    for part in p:
        if not isinstance(part, str) and not hasattr(part, "__fspath__"):
            raise TypeError(f"join() argument must be str, bytes, or os.PathLike object, not {type(part).__name__!r}")
        part = _files.checked(part)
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
    p = _files.checked(p)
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
