"""pygame.mask: tests on the solid pixels of images."""

import _transform


class Mask:
    def get_size(self):
        return self._surface.get_size()

    def get_at(self, pos):
        return int(_transform.pixel(self._surface, pos)[3] > self._threshold)

    def overlap(self, other, offset):
        return _transform.first_overlap(self._surface, other._surface, offset, (self._threshold, other._threshold))


def from_surface(surface, threshold=127):
    mask = Mask()
    mask._surface = _transform.copy(surface)
    mask._threshold = threshold
    return mask
