import pgzrun

WIDTH = 800
HEIGHT = 600
RUN = 4
PULL = 0.5
TOP_SPEED = 16
LEAP = 13
HOME = (90, 200)
ROWS = [(0, 570, 4), (360, 570, 8), (150, 450, 3), (430, 360, 4), (40, 300, 2)]

boy = Actor("hero", HOME)
boy.dx = 0
boy.dy = 0
boy.landed = False

bricks = []
for left, top, many in ROWS:
    for n in range(many):
        brick = Actor("platform1")
        brick.topleft = (left + n * 60, top)
        bricks.append(brick)

ghouls = []
for feet in [(600, 570), (550, 360), (230, 450)]:
    ghoul = Actor("bones")
    ghoul.midbottom = feet
    ghoul.origin = feet
    ghoul.dx = 2
    ghouls.append(ghoul)


def touching(one, other):
    if one.right <= other.left or one.left >= other.right:
        return False
    if one.bottom <= other.top or one.top >= other.bottom:
        return False
    return True


def solid(px, py):
    for brick in bricks:
        if brick.collidepoint((px, py)):
            return True
    return False


def start_again():
    boy.pos = HOME
    boy.dy = 0
    for ghoul in ghouls:
        ghoul.midbottom = ghoul.origin
        ghoul.dx = 2


def steer():
    boy.dx = 0
    if keyboard.left:
        boy.dx = -RUN
    if keyboard.right:
        boy.dx = RUN
    if keyboard.up and boy.landed:
        boy.dy = -LEAP


def go_across():
    boy.x += boy.dx
    for brick in bricks:
        if touching(boy, brick):
            if boy.dx > 0:
                boy.right = brick.left
            else:
                boy.left = brick.right
    if boy.left < 0:
        boy.left = 0
    if boy.right > WIDTH:
        boy.right = WIDTH


def go_down():
    boy.dy += PULL
    if boy.dy > TOP_SPEED:
        boy.dy = TOP_SPEED
    boy.y += boy.dy
    boy.landed = False
    for brick in bricks:
        if touching(boy, brick):
            if boy.dy > 0:
                boy.bottom = brick.top
                boy.landed = True
            else:
                boy.top = brick.bottom
            boy.dy = 0


def pace(ghoul):
    ghoul.x += ghoul.dx
    if ghoul.dx > 0:
        front = ghoul.right + 1
    else:
        front = ghoul.left - 1
    if not solid(front, ghoul.bottom + 2) or ghoul.right > WIDTH:
        ghoul.dx = -ghoul.dx


def update():
    steer()
    go_across()
    go_down()
    if boy.top > HEIGHT:
        start_again()
    for ghoul in ghouls:
        pace(ghoul)
        if touching(boy, ghoul):
            start_again()


def draw():
    screen.fill("skyblue")
    for brick in bricks:
        brick.draw()
    for ghoul in ghouls:
        ghoul.draw()
    boy.draw()


pgzrun.go()
