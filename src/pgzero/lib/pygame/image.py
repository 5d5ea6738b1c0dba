"""pygame.image."""

from pgzero import loaders as _loaders


def load(filename, namehint=""):
    path = _loaders.find_file(str(filename))
    if path is None:
        raise FileNotFoundError(f"No file '{filename}' found in working directory.")
    return _loaders.load_image(path)
