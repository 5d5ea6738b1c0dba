#: phase collisions
player.on_ground = False  #: reset-ground if not no-ground-reset
for p in platforms:  #: land-scan
    if overlaps(player, p):  #: land-scan
        if player.vy > 0:  #: if-falling
            player.bottom = p.top  #: land
            player.on_ground = True  #: set-ground
        elif player.vy < 0:  #: if-rising
            player.top = p.bottom  #: bump
            player.on_ground = True  #: ceiling-ground if ceiling-is-ground
        player.vy = 0  #: reset-vy if not no-vy-reset
