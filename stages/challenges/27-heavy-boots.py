import pgzrun

WIDTH = 800
HEIGHT = 600
MOVE_SPEED = 5
GRAVITY = 0.6
MAX_FALL = 18
JUMP_SPEED = -14
TILE_W = 60
START_POS = (700, 500)

player = Actor("player", pos=START_POS)
player.vx = 0
player.vy = 0
player.on_ground = False

LEVEL = [
    (0, 570, 5),
    (420, 570, 7),
    (60, 360, 2),
    (200, 470, 3),
    (240, 250, 3),
    (400, 390, 3),
    (620, 310, 2),
]
platforms = []
for x, y, count in LEVEL:
    for i in range(count):
        platforms.append(Actor("platform1", topleft=(x + i * TILE_W, y)))

def overlaps(a, b):
    across = a.right > b.left and a.left < b.right
    down = a.bottom > b.top and a.top < b.bottom
    return across and down

def update():
    player.vx = 0
    if keyboard.a:
        player.vx = -MOVE_SPEED
    if keyboard.d:
        player.vx = MOVE_SPEED
    if keyboard.space and player.on_ground:
        player.vy = JUMP_SPEED
    player.x += player.vx

    player.vy = min(player.vy + GRAVITY, MAX_FALL)
    player.y += player.vy

    player.on_ground = False
    for p in platforms:
        if overlaps(player, p):
            if player.vy > 0:
                player.bottom = p.top
                player.on_ground == True
            elif player.vy < 0:
                player.top = p.bottom
            player.vy = 0

def draw():
    screen.fill((92, 148, 200))
    for p in platforms:
        p.draw()
    player.draw()

pgzrun.go()
