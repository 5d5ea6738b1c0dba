"""Catching."""
from platlab import check, expect


@check("A catch scores")
def scores(game):
    game.play(19, "right")
    game.play(60)
    expect(game["score"] == 1, "One catch should score 1.")
