#: phase collisions
def touch(t):
    #: with coins
    if t.image == "coin":  #: if-coin
        things.remove(t)  #: take-coin
        game.score += __COIN_SCORE__  #: score
    #: end
    #: with power-up
    if t.image == "star":  #: if-star
        things.remove(t)  #: take-star
        game.power = __POWER_FRAMES__  #: power-up
    #: end
    #: with hazards
    if t.image == "spikes":  #: if-spikes
        game.lives -= 1  #: spikes-life with hud
        respawn()  #: spikes-respawn
    #: end
    #: with goal
    if t.image == "flag":  #: if-flag
        #: if second-level
        if game.level == 1:  #: if-first-level
            game.level = 2  #: next-level
            build_level(__SECOND_LEVEL__)  #: build-level
            respawn()  #: level-respawn
        else:
            game.won = True  #: win
        #: else
        game.won = True  #: win
        #: end
    #: end
