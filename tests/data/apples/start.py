WIDTH, HEIGHT = 400, 300
SPEED = 5
FALL = 4
score = 0
basket = Actor("basket", (200, 280))
apple = Actor("apple", (300, 0))


def update():
    global score
    if keyboard.left:
        basket.x -= SPEED
    if keyboard.right:
        basket.x += SPEED
    apple.y += FALL


def draw():
    screen.fill("white")
    basket.draw()
    apple.draw()
    screen.draw.text(f"Score {score}", (5, 5), color="black")
