def random_below(limit):
    game.seed = (game.seed * __MULTIPLIER__ + __INCREMENT__) % __MODULUS__
    return game.seed % limit
