"""Gives Actors subrect, scale and flip_x, which Pygame Zero does not have.

Keep this file beside your game. If the full pgzhelper-rw is installed, you can delete it.
"""

from typing import Any

import pygame
from pgzero import actor, loaders

__all__ = ["Actor"]


class Actor(actor.Actor):  # type: ignore[misc]
    _subrect: Any = None
    _scale: float = 1
    _flip_x = False

    def __init__(self, image: str, pos: Any = None, anchor: Any = None, subrect: Any = None, **place: Any) -> None:
        self._subrect = subrect
        super().__init__(image, pos, anchor, **place)

    def _make_picture(self) -> None:
        picture = loaders.images.load(self._image_name)
        if self._subrect is not None:
            picture = picture.subsurface(self._subrect)
        if self._scale != 1:
            width, height = picture.get_size()
            picture = pygame.transform.scale(picture, (int(width * self._scale), int(height * self._scale)))
        if self._flip_x:
            picture = pygame.transform.flip(picture, True, False)
        self._orig_surf = picture
        self._surf = pygame.transform.rotate(picture, self.angle) if self.angle else picture

    def _resize(self) -> None:
        self._make_picture()
        self._update_pos()

    @property
    def image(self) -> str:
        return self._image_name

    @image.setter
    def image(self, name: str) -> None:
        self._image_name = name
        self._resize()

    @property
    def subrect(self) -> Any:
        return self._subrect

    @subrect.setter
    def subrect(self, part: Any) -> None:
        self._subrect = part
        self._resize()

    @property
    def scale(self) -> float:
        return self._scale

    @scale.setter
    def scale(self, scale: float) -> None:
        self._scale = scale
        self._resize()

    @property
    def flip_x(self) -> bool:
        return self._flip_x

    @flip_x.setter
    def flip_x(self, flipped: bool) -> None:
        # The box is left alone, so turning round never moves it.
        if flipped != self._flip_x:
            self._flip_x = flipped
            self._make_picture()
