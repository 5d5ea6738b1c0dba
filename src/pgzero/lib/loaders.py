"""pgzero.loaders: images, sounds and fonts, by name."""

import _text
import _transform
from _pgzero import assume, folded, names_in, unsupported
from _sound import Sound

_listings = {}
_assumed = set()


class InvalidCase(Exception):
    pass


def listing(folder):
    if folder not in _listings:
        names = names_in(folder)
        _listings[folder] = None if names is None else set(names)
    return _listings[folder]


def find_file(path):
    """The tidy path of a file in the program's folder, or None."""
    parts = []
    for part in path.split("/"):
        if part == ".." and parts:
            parts.pop()
        elif part not in ("", "."):
            parts.append(part)
    path = "/".join(parts)
    if parts and parts[-1] in (listing("/".join(parts[:-1])) or ()) and listing(path) is None:
        return path


def spelt_on_disk(path):
    """The path of the file or folder that Windows or macOS would open, or None."""
    found = ""
    for part in path.replace("\\", "/").split("/"):
        names = listing(found) or ()
        alike = [part] if part in names else [name for name in sorted(names) if folded(name) == folded(part)]
        if not alike:
            return None
        found += ("/" if found else "") + alike[0]
    return found


def load_image(path):
    surface = _transform.load(path)
    if surface is None:
        unsupported(f"the kind of image in {path}")
    return surface


class ResourceLoader:
    def __init__(self, subpath):
        self.subpath = subpath
        self.cache = {}

    def load(self, name):
        try:
            return self.cache[name]
        except KeyError:
            pass
        found = self.cache[name] = self._find(name)
        return found

    def _find(self, name):
        if not isinstance(name, str):
            kind = type(name).__name__
            raise TypeError(f"join() argument must be str, bytes, or os.PathLike object, not '{kind}'")
        if spelt_on_disk(self.subpath) is None:
            if spelt_on_disk("images") is not None:
                raise KeyError(f"No '{self.subpath}' directory found to load {self.TYPE} '{name}'.")
            # The program came without its files.
            if self.subpath not in _assumed:
                _assumed.add(self.subpath)
                assume(f"There is no {self.subpath} folder beside the program, so {self.ASSUMPTION}.")
            return self._stand_in(name)
        for ending in [""] + self.ENDINGS:
            path = find_file(f"{self.subpath}/{name}{ending}")
            if path is None:
                continue
            if path != path.lower():
                raise InvalidCase(f"{path!r} is not lower case.\nYou must use lower case filenames.")
            return self._load(path)
        for ending in [""] + self.ENDINGS if name == name.lower() else ():
            path = spelt_on_disk(f"{self.subpath}/{name}{ending}")
            if path is not None and listing(path) is None:
                assume(f"The program asks for {name}, and the file is {path}. Only Windows and macOS allow that.")
                return self._load(path)
        raise KeyError(f"No {self.TYPE} found like '{name}'. Are you sure the {self.TYPE} exists?")

    def __getattr__(self, name):
        if name.startswith("__"):
            raise AttributeError(name)
        folder = f"{self.subpath}/{name}"
        try:
            found = self.load(name) if listing(folder) is None else type(self)(folder)
        except KeyError as missing:
            raise AttributeError(missing.args[0]) from None
        setattr(self, name, found)
        return found


class ImageLoader(ResourceLoader):
    TYPE = "image"
    ENDINGS = [".png", ".gif", ".jpg", ".jpeg", ".bmp"]
    ASSUMPTION = "platlab draws stand-ins, and their sizes are assumed"

    def _load(self, path):
        return load_image(path)

    def _stand_in(self, name):
        return _transform.stand_in(name)


class SoundLoader(ResourceLoader):
    TYPE = "sound"
    ENDINGS = [".wav", ".ogg", ".oga"]
    ASSUMPTION = "its sounds are assumed to exist"

    def _load(self, path):
        return Sound(path)

    _stand_in = _load


class Font:
    pass


class FontLoader(ResourceLoader):
    TYPE = "font"
    ENDINGS = [".ttf"]
    ASSUMPTION = "platlab uses its own font"

    def _load(self, path):
        font = Font()
        if not _text.init_font(font, path):
            assume(f"platlab cannot read {path}, so it uses its own font.")
        return font

    def _stand_in(self, name):
        return Font()


images = ImageLoader("images")
sounds = SoundLoader("sounds")
fonts = FontLoader("fonts")
