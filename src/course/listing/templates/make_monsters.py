for __EACH_MONSTER__ in __HOMES_NAME__:
    m = Actor("skeleton", subrect=__SUBRECT__)
    m.scale = __SCALE__
    m.midbottom = (x, y)  #: place-monster if not monster-by-pos
    m.pos = (x, y)  #: place-monster if monster-by-pos
    m.home = (x, y)
    m.vx = MONSTER_SPEED
    m.brain = brain  #: with think
    m.state = "patrol"  #: with think
    m.probe = m.midbottom  #: if probes and patrol
    monsters.append(m)
