"""pygame.image."""

from _paths import find as _find
from pgzero import loaders as _loaders


def load(filename, namehint=""):
    return _loaders.load_image(_find(filename))
