#: phase collisions
toes = m.right + 1 if m.vx > 0 else m.left - 1  #: toes if not probe-swapped
toes = m.left - 1 if m.vx > 0 else m.right + 1  #: toes if probe-swapped
m.probe = (toes, m.bottom + 2)  #: if probes
#: if turn-per-check
if not ground_at(toes, m.bottom + 2):  #: probe
    m.vx = -m.vx  #: ledge-turn
#: else
turn = not ground_at(toes, m.bottom + 2)  #: probe
#: end
