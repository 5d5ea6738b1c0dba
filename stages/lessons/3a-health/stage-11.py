import pgzrun
from pgzhelper import *

WIDTH = 800
HEIGHT = 600
TILE_W = 60
TILE_H = 30
GRAVITY = 0.6
MOVE_SPEED = 5
MAX_FALL = 18
JUMP_SPEED = -14
MONSTER_SPEED = 2
START_POS = (120, 100)

LEVEL = [
    (0, 570, 5),
    (420, 570, 7),
    (60, 360, 2),
    (200, 470, 3),
    (240, 250, 3),
    (400, 390, 3),
    (620, 310, 2),
]
MONSTERS = [
    (250, 570),
    (620, 570),
    (300, 470),
    (500, 390),
]

player = Actor("player", pos=START_POS)
player.vx = 0
player.vy = 0
player.on_ground = False

platforms = []
for x, y, count in LEVEL:
    for i in range(count):
        platforms.append(Actor("platform1", topleft=(x + i * TILE_W, y)))

monsters = []
for x, y in MONSTERS:
    m = Actor("skeleton", subrect=(211, 27, 240, 278))
    m.scale = 0.22
    m.midbottom = (x, y)
    m.home = (x, y)
    m.vx = MONSTER_SPEED
    monsters.append(m)

def overlaps(a, b):
    return (a.right > b.left and a.left < b.right
            and a.bottom > b.top and a.top < b.bottom)

def ground_at(x, y):
    for p in platforms:
        if p.left <= x < p.right and p.top <= y < p.bottom:
            return True
    return False

def respawn():
    player.pos = START_POS
    player.vx = 0
    player.vy = 0
    for m in monsters:
        m.midbottom = m.home
        m.vx = MONSTER_SPEED
        m.flip_x = False

def update_monsters():
    for m in monsters:
        m.x += m.vx
        toes = m.right + 1 if m.vx > 0 else m.left - 1
        turn = not ground_at(toes, m.bottom + 2)
        for p in platforms:
            if overlaps(m, p):
                if m.vx > 0:
                    m.right = p.left
                else:
                    m.left = p.right
                turn = True
        if m.left < 0:
            m.left = 0
            turn = True
        elif m.right > WIDTH:
            m.right = WIDTH
            turn = True
        if turn:
            m.vx = -m.vx
            m.flip_x = m.vx < 0

def update():
    player.vx = 0
    if keyboard.a:
        player.vx = -MOVE_SPEED
        player.flip_x = True
    if keyboard.d:
        player.vx = MOVE_SPEED
        player.flip_x = False
    if keyboard.space and player.on_ground:
        player.vy = JUMP_SPEED
    player.x += player.vx

    for p in platforms:
        if overlaps(player, p):
            if player.vx > 0:
                player.right = p.left
            elif player.vx < 0:
                player.left = p.right

    if player.left < 0:
        player.left = 0
    elif player.right > WIDTH:
        player.right = WIDTH

    player.vy = min(player.vy + GRAVITY, MAX_FALL)
    player.y += player.vy

    player.on_ground = False
    for p in platforms:
        if overlaps(player, p):
            if player.vy > 0:
                player.bottom = p.top
                player.on_ground = True
            elif player.vy < 0:
                player.top = p.bottom
            player.vy = 0

    if player.top > HEIGHT or keyboard.r:
        respawn()

    update_monsters()

    for m in monsters:
        if overlaps(player, m):
            respawn()
            break

def draw():
    screen.fill((92, 148, 200))
    for p in platforms:
        p.draw()
    for m in monsters:
        m.draw()
    player.draw()

pgzrun.go()
