# --frames 300
# The window is never cleared, so the picture holds every frame's drawing.
from random import choice, randint

import pygame
from chance import colour, four, number, point

WIDTH = 130
HEIGHT = 110


def image():
    surface = choice([images.blob, images.block, images.sheet.subsurface((3, 4, 20, 11))])
    for _ in range(randint(0, 2)):
        surface = choice([
            pygame.transform.rotate(surface, choice([number(), 90 * randint(-4, 4)])),
            pygame.transform.scale(surface, (randint(1, 40), randint(1, 40))),
            pygame.transform.flip(surface, randint(0, 1), randint(0, 1)),
        ])
    return surface


def veil():
    surface = pygame.Surface((30, 20), pygame.SRCALPHA)
    surface.fill((200, 30, 90, randint(0, 255)))
    surface.blit(images.blob, point())
    pygame.draw.circle(surface, colour(), (15, 10), 6)
    return surface


def update():
    pass


def draw():
    choice([
        lambda: screen.draw.line(point(), point(), colour()),
        lambda: screen.draw.circle(point(), number() / 3, colour()),
        lambda: screen.draw.filled_circle(point(), number() / 8, colour()),
        lambda: screen.draw.rect(Rect(four()), colour()),
        lambda: screen.draw.filled_rect(ZRect(point(), (number() / 4, number() / 4)), colour()),
        lambda: screen.blit(image(), point()),
        lambda: screen.blit(image(), Rect(four())),
        lambda: screen.blit(veil(), point()),
        lambda: screen.surface.blit(images.sheet, point(), (randint(-5, 30), randint(-5, 30), 9, 9)),
        lambda: screen.surface.fill(colour(), (number(), number(), 9, 9)),
        lambda: pygame.draw.polygon(screen.surface, colour(), [(number() / 3, number() / 3) for _ in range(4)]),
        lambda: pygame.draw.rect(screen.surface, colour(), four(), 2),
        lambda: print(screen.surface.get_at((randint(0, WIDTH - 1), randint(0, HEIGHT - 1)))),
    ])()
