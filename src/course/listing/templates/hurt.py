for m in monsters:  #: hurt-scan
    if overlaps(player, m):  #: hurt-scan
        game.lives -= 1  #: hurt-life with hud
        respawn()  #: hurt-respawn
        break  #: hurt-break
