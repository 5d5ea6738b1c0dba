# --frames 60
from pathlib import Path
from random import choice, randint
from time import gmtime, strftime

import pygame
from chance import colour, four, number, point

WIDTH = 130
HEIGHT = 110

blob = pygame.image.load(Path(__file__).parent / "images" / "blob.png")
moment = gmtime(randint(0, 10**9) / 3)
print(moment, moment.tm_min, strftime("%d %b %H:%M:%S", moment))


def update():
    screen.surface.set_clip(choice([None, (randint(-9, 60), randint(-9, 60), randint(20, 90), randint(20, 90))]))
    print(screen.surface.get_clip())


def draw():
    choice([
        lambda: screen.fill(colour()),
        lambda: screen.draw.filled_circle(point(), number() / 3, colour()),
        lambda: screen.draw.filled_rect(Rect(four()), colour()),
        lambda: screen.blit(blob, point()),
        lambda: screen.blit(pygame.transform.scale(images.block, (WIDTH, HEIGHT)), (0, 0)),
    ])()
