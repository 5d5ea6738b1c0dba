#: phase update
def update_monsters():
    for m in monsters:  #: each-monster
        think(m)  #: call-think with think
        was = m.left  #: remember with think
        #: include probe.py if probe-before-move
        #: phase update
        m.x += m.vx  #: monster-move
        #: include probe.py if not probe-before-move
        #: phase collisions
        for p in platforms:  #: monster-scan
            if overlaps(m, p):  #: monster-scan
                if m.vx > 0:  #: if-snap-right
                    m.right = p.left  #: snap-right
                else:
                    m.left = p.right  #: snap-left
                turn = True  #: wall-turn if not turn-per-check
                m.vx = -m.vx  #: wall-turn if turn-per-check
        if m.left < 0:  #: if-off-left
            m.left = 0  #: off-left
            turn = True  #: left-turn if not turn-per-check
            m.vx = -m.vx  #: left-turn if turn-per-check
        elif m.right > WIDTH:  #: if-off-right
            m.right = WIDTH  #: off-right
            turn = True  #: right-turn if not turn-per-check
            m.vx = -m.vx  #: right-turn if turn-per-check
        #: if not turn-per-check
        #: if think
        if turn and m.state in ("chase", "return", "flee"):  #: if-wait with think
            m.left = was  #: wait with think
        elif turn:  #: if-turn
            m.vx = -m.vx  #: turn
            m.flip_x = m.vx < 0  #: monster-face
        #: else
        if turn:  #: if-turn
            m.vx = -m.vx  #: turn
            m.flip_x = m.vx < 0  #: monster-face
        #: end
        #: else
        m.flip_x = m.vx < 0  #: monster-face
        #: end

#: include think.py with think
