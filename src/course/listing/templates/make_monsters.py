for __EACH_MONSTER__ in __HOMES_NAME__:
    m = Actor("skeleton", midbottom=home)  #: place-monster if not monster-by-pos
    m = Actor("skeleton", pos=home)  #: place-monster if monster-by-pos
    m.home = home
    m.vx = MONSTER_SPEED
    m.brain = brain  #: with think
    m.state = "patrol"  #: with think
    m.probe = m.midbottom  #: if probes and patrol
    monsters.append(m)
