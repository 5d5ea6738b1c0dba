import pgzrun
from pgzhelper import *  #: with jump
from pgzhelper import *  #: if monsters and not jump
from math import sqrt  #: if think
from types import SimpleNamespace  #: if quest

WIDTH = __WIDTH__
HEIGHT = __HEIGHT__
TILE_W = __TILE_W__  #: with platforms
TILE_H = __TILE_H__  #: with platforms
GRAVITY = __GRAVITY__  #: gravity with gravity
MOVE_SPEED = __MOVE_SPEED__  #: move-speed with walk
MAX_FALL = __MAX_FALL__  #: max-fall with gravity
JUMP_SPEED = __JUMP_SPEED__  #: jump-speed with jump
MONSTER_SPEED = __MONSTER_SPEED__  #: monster-speed with monsters
CHASE_AT = __CHASE_AT__  #: chase-at with think
GIVE_UP_AT = __GIVE_UP_AT__  #: give-up-at with think
START_POS = __START__  #: start-pos

LEVEL = __LEVEL__  #: level with platforms
MONSTERS = __MONSTERS__  #: monsters with monsters

player = Actor("__PLAYER__", pos=START_POS)  #: make-player
player.vx = 0
player.vy = 0
player.on_ground = False

#: if quest
#: include build_level.py
#: else
platforms = []  #: if platforms or land or walls or patrol
#: include make_tiles.py with platforms

monsters = []  #: if monsters or patrol or hurt
#: include make_monsters.py with monsters
#: end

#: if land or walls or patrol or hurt or quest
def overlaps(a, b):  #: overlaps
    return (a.right > b.left and a.left < b.right  #: overlaps
            and a.bottom > b.top and a.top < b.bottom)  #: overlaps
#: end

#: with patrol
def ground_at(x, y):
    for p in platforms:
        if p.left <= x < p.right and p.top <= y < p.bottom:
            return True
    return False
#: end

#: if respawn or hurt or hazards or goal
#: phase update
def respawn():
    player.pos = START_POS  #: to-start
    player.vx = 0  #: stop-vx
    player.vy = 0  #: stop-vy
    #: if not no-send-home
    #: with monsters
    for m in monsters:  #: each-home
        m.midbottom = m.home  #: send-home if not monster-by-pos
        m.pos = m.home  #: send-home if monster-by-pos
        m.vx = MONSTER_SPEED  #: home-vx
        m.flip_x = False  #: home-face
        m.state = "patrol"  #: home-mood with think
    #: end
    #: end
#: end

#: with patrol
#: include patrol.py if not learn
#: include learner.py with learn
#: end

#: include touch.py if quest

#: phase input
def update():  #: update
    #: if quest
    #: phase update
    if game.lives <= 0 or game.won:  #: if-over
        return  #: over
    game.frame += 1  #: tick
    game.power = max(game.power - 1, 0)  #: power-down with power-up
    #: end
    #: with walk

    #: phase input
    player.vx = 0  #: reset-vx if not no-vx-reset
    if keyboard.a:  #: if-left
        player.vx = -MOVE_SPEED  #: go-left
        player.flip_x = True  #: face-left with jump
    if keyboard.d:  #: if-right
        player.vx = MOVE_SPEED  #: go-right
        player.flip_x = False  #: face-right with jump
    #: end
    #: with jump
    #: if jump-in-air
    if keyboard.space:  #: if-jump
        player.vy = JUMP_SPEED  #: jump
    #: else
    if keyboard.space and player.on_ground:  #: if-jump
        player.vy = JUMP_SPEED  #: jump
    #: end
    #: end
    #: with walk
    #: phase update
    player.x += player.vx  #: move-x if not whole-pixels
    player.x = int(player.x + player.vx)  #: move-x if whole-pixels
    #: end

    #: with walls
    #: phase collisions
    for p in platforms:  #: wall-scan
        if overlaps(player, p):  #: wall-scan
            if player.vx > 0:  #: if-wall-right
                player.right = p.left  #: wall-right
            elif player.vx < 0:  #: if-wall-left
                player.left = p.right  #: wall-left
    #: end

    #: with edges
    #: phase collisions
    if player.left < 0:  #: if-edge-left
        player.left = 0  #: edge-left
    elif player.right > WIDTH:  #: if-edge-right
        player.right = WIDTH  #: edge-right
    #: end

    #: if repair-before-move
    #: include land.py with land
    #: end

    #: with gravity
    #: phase update
    player.vy = min(player.vy + GRAVITY, MAX_FALL)  #: add-gravity if not gravity-is-speed
    player.vy = GRAVITY  #: add-gravity if gravity-is-speed
    player.y += player.vy  #: move-y
    #: end

    #: if not repair-before-move
    #: include land.py with land
    #: end

    #: with respawn
    #: phase collisions
    if player.top > HEIGHT:  #: if-pit-life with hud
        game.lives -= 1  #: pit-life with hud
    if player.top > HEIGHT or keyboard.r:  #: if-pit
        respawn()  #: pit-respawn
    #: end

    #: phase update
    update_monsters()  #: call-monsters with patrol

    #: phase collisions
    #: with hurt
    #: if power-up
    if game.power == 0:  #: if-no-power
        #: include hurt.py
        ...
    #: else
    #: include hurt.py
    #: end
    #: end

    #: if quest
    for t in things:  #: thing-scan
        if overlaps(player, t):  #: thing-scan
            touch(t)  #: call-touch
            break  #: thing-break
    #: end

#: phase draw
def draw():
    screen.fill(__SKY__)
    for p in platforms:  #: with platforms
        p.draw()  #: with platforms
    for t in things:  #: if quest
        t.draw()  #: if quest
    #: with monsters
    for m in monsters:
        m.draw()  #: draw-monster
        #: if probes and patrol
        if ground_at(*m.probe):
            screen.draw.filled_circle(m.probe, 4, "green")
        else:
            screen.draw.circle(m.probe, 5, "red")
        #: end
    #: end
    player.draw()  #: draw-player
    #: with hud
    seconds = game.frame // __FRAMES_PER_SECOND__
    screen.draw.text(f"Score {game.score}  Lives {game.lives}  Time {seconds}", (12, 12))
    if game.won or game.lives <= 0:
        screen.draw.text("You win!" if game.won else "Game over", center=(400, 300), fontsize=80)
    #: end

pgzrun.go()
