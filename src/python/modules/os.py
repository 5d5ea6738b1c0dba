import _files


from os import path as path

name = "posix"
sep = "/"
linesep = "\n"
curdir = "."
pardir = ".."
# A program sees none of the computer's own settings.
environ = {}
fspath = _files.checked


def getenv(key, default=None):
    return environ.get(key, default)


def getcwd():
    return _files.HOME


def chdir(path):
    if _files.inside(path):
        _unsupported("os.chdir to another folder")


def listdir(path="."):
    place = _files.inside(path)
    if not _files.is_folder(place):
        _files.fail(FileNotFoundError, path)
    return _files.names_in(place)


def makedirs(name, mode=0o777, exist_ok=False):
    if not exist_ok and path.exists(name):
        _files.fail(FileExistsError, name)
    place = _files.inside(name)
    while not _files.is_folder(place) and place:
        _files.make_folder(place)
        place = place.rpartition("/")[0]


def mkdir(path, mode=0o777):
    if not _files.is_folder(_files.inside(path).rpartition("/")[0]):
        _files.fail(FileNotFoundError, path)
    makedirs(path)


def remove(path):
    place = _files.inside(path)
    if not _files.is_file(place):
        _files.fail(IsADirectoryError if _files.is_folder(place) else FileNotFoundError, path)
    _files.remove(place)


unlink = remove
