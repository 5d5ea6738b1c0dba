#: phase update
def think(m):
    distance = distance_between(player, m)  #: distance
    at_post = abs(m.x - m.home[0]) <= MONSTER_SPEED  #: at-post
    if m.brain == "machine":  #: if-machine
        if m.state == "patrol" and distance < CHASE_AT:  #: if-spotted
            m.state = "chase"  #: to-chase
        elif m.state == "chase" and distance > GIVE_UP_AT:  #: if-lost
            m.state = "return"  #: to-return
        elif m.state == "return" and at_post:  #: if-back
            m.state = "patrol"  #: to-patrol
    elif m.brain == "guard":  #: if-guard
        limit = GIVE_UP_AT if m.state == "chase" else CHASE_AT  #: guard-limit
        m.state = "chase" if distance < limit else "return"  #: guard
    elif m.brain == "flee":  #: if-timid
        m.state = "flee" if game.power > 0 else "patrol"  #: timid
    else:
        m.state = m.brain  #: keep-brain

    if m.state == "chase":  #: if-chase
        m.vx = towards(m, player.x)  #: chase
    elif m.state == "flee":  #: if-flee
        m.vx = MONSTER_SPEED if player.x < m.x else -MONSTER_SPEED  #: flee
    elif m.state == "return":  #: if-return
        m.vx = towards(m, m.home[0])  #: return
    elif m.state == "wander" and game.frame % __WANDER_FRAMES__ == 1:  #: if-wander
        m.vx = MONSTER_SPEED if random_below(2) == 0 else -MONSTER_SPEED  #: wander
    elif m.vx == 0:  #: if-still
        m.vx = MONSTER_SPEED  #: set-off
    if m.vx != 0:  #: if-moving
        m.flip_x = m.vx < 0  #: steer-face

def distance_between(a, b):
    dx, dy = a.x - b.x, a.y - b.y
    return sqrt(dx * dx + dy * dy)

def towards(m, x):
    if abs(x - m.x) <= MONSTER_SPEED:
        return 0
    return MONSTER_SPEED if x - m.x > 0 else -MONSTER_SPEED

#: include random_below.py
