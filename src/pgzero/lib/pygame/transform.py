"""pygame.transform."""

import _transform


def flip(surface, flip_x, flip_y):
    return _transform.flip(surface, flip_x, flip_y)


def rotate(surface, angle):
    return _transform.rotate(surface, angle)


def scale(surface, size, dest_surface=None):
    return _deliver(_transform.scale(surface, size), dest_surface)


def _deliver(scaled, dest_surface):
    if dest_surface is None:
        return scaled
    if dest_surface.get_size() != scaled.get_size():
        raise ValueError("Destination surface not the given width or height.")
    dest_surface.fill((0, 0, 0, 0))
    dest_surface.blit(scaled, (0, 0))
    return dest_surface


def scale_by(surface, factor, dest_surface=None):
    across, down = (factor, factor) if isinstance(factor, (int, float)) else factor
    return scale(surface, (surface.get_width() * across, surface.get_height() * down), dest_surface)


def smoothscale(surface, size, dest_surface=None):
    return _deliver(_transform.smoothscale(surface, size), dest_surface)
