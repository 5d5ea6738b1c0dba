"""Makes and drops objects for ever, for the figures on memory."""
from random import randint

sparks = []


class Spark(Actor):
    def __init__(self):
        super().__init__("spark", (400, 300))
        self.myself = self
        self.trail = [(0, 0)] * 8
        animate(self, pos=(randint(0, 800), randint(0, 600)), duration=0.1)
        clock.schedule(self.fade, 0.2)

    def fade(self):
        sparks.remove(self)


def update():
    sparks.append(Spark())


def draw():
    screen.clear()
    for spark in sparks:
        spark.draw()
    screen.draw.text(f"{len(sparks)} sparks", (10, 10))
