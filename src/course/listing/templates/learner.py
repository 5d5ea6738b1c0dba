#: if not driven
#: phase update
def decide(__SENSORS__):  #: decide
    return "__UNTAUGHT__"  #: untaught

#: end
#: phase update
def update_monsters():
    for m in __LEARNERS__:  #: each-monster
        #: phase collisions
        feet = m.bottom + 2  #: feet
        standing = ground_at(m.left, feet) or ground_at(m.right, feet)  #: standing
        if not standing or m.bottom > m.home[1] + 1:  #: if-dropping
            m.y += __DROP_SPEED__  #: drop
            if m.top > HEIGHT:  #: if-gone
                m.midbottom = m.home  #: back-home
            continue  #: next-monster
        #: phase input
        way = 1 if m.vx > 0 else -1  #: way
        toes = m.right + 1 if way > 0 else m.left - 1  #: toes
        m.probe = (toes, feet)  #: if probes
        floor_ahead = ground_at(toes, feet)  #: sense-floor
        wall_ahead = ground_at(toes, m.bottom - __KNEE__) or not 0 < toes < WIDTH  #: sense-wall
        player_ahead = int(player.x - m.x) * way  #: sense-ahead
        player_above = int(m.bottom - player.bottom)  #: sense-above
        #: phase update
        #: if driven
        back = keyboard.left if way > 0 else keyboard.right  #: read-back
        action = "turn" if back else "wait" if keyboard.down else "walk"  #: choose
        #: else
        action = decide(__SENSORS__)  #: choose
        #: end
        if action == "turn":  #: if-turn
            m.vx = -m.vx  #: turn
            m.flip_x = m.vx < 0  #: monster-face
        if action == "turn" or action == "walk" and not wall_ahead:  #: if-walk
            m.x += m.vx  #: monster-move
