import pgzrun

WIDTH = 800
HEIGHT = 600
TILE = 60
WEIGHT = 0.55
FASTEST = 14


class Runner:
    def __init__(self):
        self.sprite = Actor("hero")
        self.can_jump = False
        self.begin()

    def begin(self):
        self.sprite.center = (700, 150)
        self.fall = 0

    def walk(self, world):
        step = 0
        if keyboard.right:
            step = 5
        elif keyboard.left:
            step = -5
        self.sprite.x = self.sprite.x + step
        wall = world.hit(self.sprite)
        if wall is not None:
            if step > 0:
                self.sprite.right = wall.left
            if step < 0:
                self.sprite.left = wall.right
        if self.sprite.left < 0:
            self.sprite.left = 0
        elif self.sprite.right > WIDTH:
            self.sprite.right = WIDTH

    def drop(self, world):
        self.fall = min(FASTEST, self.fall + WEIGHT)
        if keyboard.w and self.can_jump:
            self.fall = -12
        self.sprite.y = self.sprite.y + self.fall
        self.can_jump = False
        tile = world.hit(self.sprite)
        if tile is not None:
            if self.fall > 0:
                self.sprite.bottom = tile.top
                self.can_jump = True
            else:
                self.sprite.top = tile.bottom
            self.fall = 0


class Walker:
    def __init__(self, x, y):
        self.sprite = Actor("bones")
        self.spot = (x, y)
        self.begin()

    def begin(self):
        self.sprite.midbottom = self.spot
        self.speed = -2

    def walk(self, world):
        self.sprite.x += self.speed
        if self.speed < 0:
            ahead = self.sprite.left - 1
        else:
            ahead = self.sprite.right + 1
        if not world.has_floor(ahead, self.sprite.bottom + 2):
            self.speed = -self.speed


class World:
    def __init__(self):
        self.tiles = []
        self.add_row(0, 570, 6)
        self.add_row(500, 570, 5)
        self.add_row(620, 330, 3)
        self.add_row(300, 440, 3)
        self.add_row(60, 340, 3)
        self.runner = Runner()
        self.walkers = [Walker(200, 570), Walker(390, 440), Walker(150, 340)]

    def add_row(self, x, y, length):
        for number in range(length):
            self.tiles.append(Actor("platform1", topleft=(x + number * TILE, y)))

    def hit(self, sprite):
        for tile in self.tiles:
            if sprite.colliderect(tile):
                return tile
        return None

    def has_floor(self, x, y):
        for tile in self.tiles:
            if tile.left <= x < tile.right and tile.top <= y < tile.bottom:
                return True
        return False

    def begin(self):
        self.runner.begin()
        for walker in self.walkers:
            walker.begin()

    def tick(self):
        self.runner.walk(self)
        self.runner.drop(self)
        if self.runner.sprite.top > HEIGHT:
            self.begin()
        for walker in self.walkers:
            walker.walk(self)
            if walker.sprite.colliderect(self.runner.sprite):
                self.begin()


world = World()


def update():
    world.tick()


def draw():
    screen.fill((40, 40, 90))
    for tile in world.tiles:
        tile.draw()
    for walker in world.walkers:
        walker.sprite.draw()
    world.runner.sprite.draw()


pgzrun.go()
