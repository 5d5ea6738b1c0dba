import pgzrun
from pgzhelper import *

WIDTH = 800
HEIGHT = 600
GRAVITY = 0.7
TERMINAL = 20
MAP = [(0, 560, 6), (480, 560, 6), (120, 440, 2), (330, 350, 4), (620, 240, 3)]


class Explorer(Actor):
    def __init__(self, place):
        super().__init__("hero", place)
        self.place = place
        self.speed_x = 0
        self.speed_y = 0
        self.grounded = False

    def reset(self):
        self.pos = self.place
        self.speed_y = 0

    def jump(self):
        if self.grounded:
            self.speed_y = -15

    def move(self, floor):
        self.speed_x = 0
        if keyboard.a:
            self.speed_x -= 6
        if keyboard.d:
            self.speed_x += 6
        self.x += self.speed_x
        for slab in floor:
            if self.colliderect(slab):
                if self.speed_x > 0:
                    self.right = slab.left
                elif self.speed_x < 0:
                    self.left = slab.right
        self.left = max(0, self.left)
        self.right = min(WIDTH, self.right)

        self.speed_y = min(self.speed_y + GRAVITY, TERMINAL)
        self.y += self.speed_y
        self.grounded = False
        for slab in floor:
            if self.colliderect(slab):
                if self.speed_y > 0:
                    self.bottom = slab.top
                    self.grounded = True
                elif self.speed_y < 0:
                    self.top = slab.bottom
                self.speed_y = 0


class Guard(Actor):
    def __init__(self, post):
        super().__init__("bones")
        self.post = post
        self.reset()

    def reset(self):
        self.midbottom = self.post
        self.heading = 1
        self.flip_x = False

    def move(self, floor):
        self.x += self.heading * 2
        toe = self.right + 1 if self.heading > 0 else self.left - 1
        supported = any(slab.collidepoint(toe, self.bottom + 2) for slab in floor)
        if not supported or self.right > WIDTH:
            self.heading *= -1
            self.flip_x = self.heading < 0


floor = [Actor("platform1", topleft=(x + 60 * i, y)) for x, y, n in MAP for i in range(n)]
guards = [Guard((640, 560)), Guard((450, 350)), Guard((700, 240))]
explorer = Explorer((60, 380))


def restart():
    explorer.reset()
    for guard in guards:
        guard.reset()


def on_key_down(key):
    if key == keys.SPACE:
        explorer.jump()


def update():
    explorer.move(floor)
    for guard in guards:
        guard.move(floor)
    if explorer.top > HEIGHT or explorer.collidelist(guards) >= 0:
        restart()


def draw():
    screen.clear()
    for slab in floor:
        slab.draw()
    for guard in guards:
        guard.draw()
    explorer.draw()


pgzrun.go()
