"""Stage 03: he is drawn, walks both ways, and stops."""

from __future__ import annotations

from typing import TYPE_CHECKING

from places import LEFT, RIGHT, SLACK, WAYS, in_the_air, key, landed
from platlab import Failure, Game, NotSure, check, roles
from trying import all_work, any_works, first_sure, need

if TYPE_CHECKING:
    from places import Start

HELD = 6
ROOM = 70
# No walk is as fast as this.
LEAP = 60
# Long enough for something that blinks.
BLINK = 20
NAMES = {LEFT: "left", RIGHT: "right"}


@check("He is drawn", feature="walk", look_at="drawing")
def player(game: Game) -> None:
    unseen = "He should be in the window, but nothing draws him, or he is drawn over."
    if not roles.has_player:
        raise game.missing("unseen", unseen)
    for _ in range(BLINK):
        if roles.is_seen or game.seen():
            break
        game.step()
    else:
        raise Failure(game, "unseen", unseen)
    game.play(8, key(RIGHT))
    if game.smears():
        raise Failure(game, "smear", "Each frame should start afresh. He leaves a smear behind him.")


def starts(way: int) -> list[Start]:
    def on_the_ground() -> Game:
        game = landed()
        need(roles.is_clear(game.player.grown(0, -2 * SLACK).swept(way * 30, 0)))
        return game

    return [*in_the_air(lambda box: box.grown(10, 0).swept(way * ROOM, 20))[:2], on_the_ground]


def walk_one_way(game: Game, way: int) -> tuple[Game, float]:
    """Also gives how far he goes in a frame."""
    should = f"Hold the {NAMES[way]} key and he should walk {NAMES[way]}."
    for _ in range(2):
        game.step()
        if abs(game.across) > game.blur / 2:
            raise game.wrong(
                "drifts", "With no key held he should stay in line. He moved {n} px sideways.", game.across
            )
    steps = []
    for _ in range(HELD):
        game.step(key(way))
        steps.append(game.across * way)
        if abs(game.across) > LEAP:
            raise game.wrong("leaps", "He should walk in small steps. He leapt {n} px in one frame.", game.across)
    if abs(sum(steps)) <= game.blur / 2:
        raise game.missing(f"not-{NAMES[way]}", should + " He does not move.")
    if sum(steps) < 0:
        went = f" He went {{n}} px to the {NAMES[-way]}."
        raise game.wrong(f"{NAMES[way]}-goes-{NAMES[-way]}", should + went, sum(steps))
    if not any(steps[2:]):
        raise game.wrong("one-step", "He should keep walking while the key is held. He took one step and stopped.")
    return game, sum(steps) / HELD


@check("He walks left and right", feature="walk", look_at="across")
def walk(game: Game) -> Game:
    def one_way(way: int) -> tuple[Game, float]:
        try:
            return any_works(lambda start: walk_one_way(start(), way), starts(way))
        except NotSure:
            # He cannot be picked up, so his own start will have to do.
            need(roles.is_clear(roles.body.grown(10, -2)))
            return walk_one_way(Game(), way)

    walks = all_work(one_way, WAYS)
    (game, first), (_, last) = walks[0], walks[-1]
    if abs(first - last) > max(0.3, 0.05 * first) + game.blur / HELD:
        words = "He should walk as fast left as right. One way is {n} px a frame faster."
        raise game.wrong("uneven", words, first - last)
    return game


def let_go(game: Game, way: int) -> Game:
    """Slowing down by friction is a fair choice. Sliding on at full speed is not."""
    game.play(3, key(way))
    pace = need(max(game.across * way, 0), "This test needs him to walk.")
    x = game.player.x
    game.play(HELD)
    if game.across * way < 0.98 * pace:
        return game
    longer = game.copy()
    for _ in range(24):
        longer.step()
        if longer.is_disturbed or abs(longer.across) > LEAP:
            break
    else:
        game = longer
    raise game.wrong("slides", "Let go of the key and he should stop. He slid on for {n} px.", game.player.x - x)


@check("He stops when you let go", feature="walk", needs=["walk"], look_at="across")
def stop(game: Game) -> Game:
    return all_work(lambda way: first_sure(lambda start: let_go(start(), way), [*starts(way), Game]), WAYS)[0]
