import pgzrun
from types import SimpleNamespace

COLUMNS = __COLUMNS__
ROWS = __ROWS__
CELL = __CELL__
WIDTH = COLUMNS * CELL
HEIGHT = ROWS * CELL
START_X, START_Y = __START__  #: start-pos
MAP = __MAP__  #: map
MOVES = __MOVES__

game = SimpleNamespace(level=MAP, x=START_X, y=START_Y, heading=(0, 0))
player = Actor("player")  #: make-player

#: with ghosts
MODE_LENGTH = __MODE_LENGTH__
HEADINGS = __HEADINGS__
game.mode = "scatter"
game.timer = MODE_LENGTH["scatter"]
game.pellet = __PELLET__
game.seed = __SEED__
monsters = []
for picture, corner, ahead in [("ghost", __FIRST_GHOST__), ("ghost_teal", __SECOND_GHOST__)]:
    m = Actor(picture)
    m.corner = m.cell = m.came_from = corner
    m.ahead = ahead
    monsters.append(m)
#: end

#: phase input
def on_key_down(key):
    if key in MOVES:  #: if-key
        game.heading = MOVES[key]  #: heading
        move_player(game, *game.heading)  #: call-move
        move_ghosts()  #: call-ghosts with ghosts

#: phase update
def move_player(game, dx, dy):
    new_x = game.x + dx  #: new-x
    new_y = game.y + dy  #: new-y
    #: if solid
    #: phase collisions
    if game.level__LOOK_UP__ == ".":  #: look-up with solid
        #: phase update
        game.x = new_x  #: step-x
        game.y = new_y  #: step-y
    #: else
    game.x = new_x  #: step-x
    game.y = new_y  #: step-y
    #: end

#: with ghosts
#: phase update
def move_ghosts():
    game.timer -= 1  #: countdown
    if game.pellet == (game.x, game.y):  #: if-pellet
        game.pellet = None  #: eat-pellet
        set_mode("frightened")  #: frighten
    elif game.timer == 0:  #: if-time-up
        set_mode("scatter" if game.mode == "chase" else "chase")  #: next-mode
    for m in monsters:  #: each-ghost
        if game.mode == "chase":  #: if-hunting
            m.target = cell_ahead(m.ahead)  #: aim-at-player
        elif game.mode == "scatter":  #: if-scatter
            m.target = m.corner  #: aim-at-corner
        else:
            m.target = (random_below(COLUMNS), random_below(ROWS))  #: aim-anywhere
        walk(m)  #: ghost-walk
        if (game.x, game.y) in (m.cell, m.came_from):  #: if-met
            if game.mode == "frightened":  #: if-edible
                m.cell = m.corner  #: ghost-home
            else:
                game.x, game.y = START_X, START_Y  #: caught

def set_mode(mode):
    game.mode = mode
    game.timer = MODE_LENGTH[mode]

def cell_ahead(cells):
    dx, dy = game.heading
    return (game.x + dx * cells, game.y + dy * cells)

def walk(m):
    def cost(cell):
        dx, dy = cell[0] - m.target[0], cell[1] - m.target[1]
        return (cell == m.came_from, dx * dx + dy * dy)
    near = [(m.cell[0] + dx, m.cell[1] + dy) for dx, dy in HEADINGS]
    floor = [(x, y) for x, y in near
             if 0 <= x < COLUMNS and 0 <= y < ROWS and game.level[y][x] == "."]
    m.came_from, m.cell = m.cell, min(floor, key=cost, default=m.cell)

#: include random_below.py
#: end

def middle(x, y):
    return ((x + 0.5) * CELL, (y + 0.5) * CELL)

def update():
    player.pos = middle(game.x, game.y)
    for m in monsters:  #: with ghosts
        m.pos = middle(*m.cell)  #: with ghosts

#: phase draw
def draw():
    screen.fill((16, 18, 28))
    for y, row in enumerate(game.level):
        for x, symbol in enumerate(row):
            if symbol == ".":  #: draw-cell with draw-floors
                screen.blit("floor", (x * CELL, y * CELL))  #: if draw-floors
            screen.blit("floor", (x * CELL, y * CELL))  #: if not draw-floors
            #: with draw-walls
            if symbol == "#":
                screen.blit("wall", (x * CELL, y * CELL))
            if symbol == "F":
                screen.blit("fountain", (x * CELL, y * CELL))
            #: end
    #: with ghosts
    if game.pellet:
        Actor("pellet", middle(*game.pellet)).draw()
    for m in monsters:
        if game.mode == "frightened":
            screen.blit("ghost_scared", m.topleft)
        else:
            m.draw()
    #: end
    player.draw()  #: draw-player

pgzrun.go()
