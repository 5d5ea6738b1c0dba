import pgzrun

WIDTH = 800
HEIGHT = 600
MOVE_SPEED = 5
START_POS = (400, 300)

player = Actor("player", pos=START_POS)
player.vx = 0

def update():
    player.vx = 0
    if keyboard.a:
        player.vx = -MOVE_SPEED
    if keyboard.d:
        player.vx = MOVE_SPEED
        player.x += player.vx

def draw():
    screen.fill((92, 148, 200))
    player.draw()

pgzrun.go()
