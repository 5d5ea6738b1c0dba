# --frames 1
# The shapes of platlab's letters are its own, so only their room is compared, in texts with no kerning.
from random import choice, randint

import pygame

WIDTH = 130
HEIGHT = 110

pygame.font.init()
for _ in range(30):
    size = randint(10, 90)
    font = choice([
        pygame.font.Font(None, size),
        pygame.font.Font(pygame.font.get_default_font(), size),
        pygame.font.SysFont(None, size),
    ])
    text = choice(["", "0", "8 2", "3 0  "])
    image = font.render(text, True, "red")
    print(size, font.get_height(), font.get_linesize(), font.size(text), image.get_rect(center=(9, 9)))

for mistake in lambda: font.render(5, True, "red"), lambda: pygame.font.Font("lost.ttf", 9), lambda: font.size(None):
    try:
        mistake()
    except Exception as error:
        print(type(error).__name__)


def draw():
    screen.blit(pygame.font.Font(None, 40).render("   ", True, "red", "navy"), (5, 8))
    screen.blit(pygame.font.Font(None, 40).render("   ", True, "red"), (9, 12))
