#: phase collisions
if m.vx > 0:  #: if-toes-right
    toes = m.right + 1  #: toes-right if not probe-swapped
    toes = m.left - 1  #: toes-right if probe-swapped
else:
    toes = m.left - 1  #: toes-left if not probe-swapped
    toes = m.right + 1  #: toes-left if probe-swapped
m.probe = (toes, m.bottom + 2)  #: if probes
if not ground_at(toes, m.bottom + 2):  #: probe
    turn = True  #: ledge-turn if not turn-per-check
    m.vx = -m.vx  #: ledge-turn if turn-per-check
