import pgzrun

WIDTH = 800
HEIGHT = 600

player = Actor("player", (400, 300))


def update():
    pass


def draw():
    screen.fill("skyblue")
    player.draw()


pgzrun.go()
