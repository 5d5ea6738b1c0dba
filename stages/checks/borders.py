"""Stages 08 to 10: walls, the sides of the window, the pit and R."""

from places import (
    LEFT,
    NEAR_START,
    RIGHT,
    SLACK,
    WAYS,
    at,
    gentle_drop,
    hover,
    is_at_start,
    is_in_view,
    is_patrolled,
    key,
    pace,
    shaft,
    view,
    with_side,
)
from platlab import Box, Failure, Game, NotSure, check, roles
from trying import all_work, any_works, first_sure, need

RUN_UP = 3
# No step of a fall or a knock is as long as this.
LEAP = 50


def beside(wall: Box, way: int) -> Box:
    place = with_side(roles.body, way, wall.side(-way) - way * RUN_UP)
    return place.at(top=wall.y - RUN_UP - place.height / 2)


def push_wall(wall: Box, way: int) -> Game:
    stride, place = pace(way), beside(wall, way)
    game = at(place)
    frames_stopped = 0
    for _ in range(60):
        if game.player.top > place.top + 4:
            game.put(game.player.at(top=place.top))
        game.step(key(way))
        him = game.player
        # The box that collides may be narrower than his picture.
        depth, allowed = (him.side(way) - wall.side(-way)) * way, him.width / 2 + game.blur
        frames_stopped += game.across * way <= 0
        if abs(game.across) > 2 * stride + allowed:
            raise game.wrong(
                "thrown", "The side of a platform should just stop him. He was thrown {n} px.", game.across
            )
        if depth > allowed or depth > 1 and (him.bottom <= wall.top + 1 or him.top >= wall.bottom):
            raise game.missing("through", "The side of a platform should stop him. He went into it.")
        if frames_stopped >= 2 and depth > -2 * stride - RUN_UP + 0.5 and game.across * way <= 0:
            walk_away(game.copy(), way, place.top)
            return game
    raise NotSure("He does not reach the side of a platform.")


def walk_away(game: Game, way: int, top: float) -> None:
    start = game.player.x
    for _ in range(30):
        if game.player.top > top + 4:
            game.put(game.player.at(top=top))
        game.step(key(-way))
        if abs(game.player.x - start) > 1 or game.is_disturbed:
            return
    if roles.is_clear(game.player.grown(-SLACK, -SLACK).swept(-way * 20, 0)):
        raise game.wrong("sticks", "He should be able to walk away from a wall. He sticks to it.")


@check("The side of a platform stops him", feature="walls", needs=["walk", "land"], look_at="across")
def walls(game: Game) -> Game:
    def one_way(way: int) -> Game:
        found = [it for it in roles.ledges if it.width >= roles.body.width and is_in_view(beside(it, way).swept(0, 10))]
        found.sort(key=lambda it: is_patrolled(beside(it, way).grown(0, 40)))
        return any_works(lambda wall: push_wall(wall, way), found[:3])

    return all_work(one_way, WAYS)[0]


def push_side(place: Box, way: int) -> tuple[Game, bool]:
    """Also says whether he came on again at the other side."""
    window, width = roles.window, roles.body.width
    leaves = "The side of the window should stop him. He walked out of sight."
    game = at(place)
    frames_stopped, furthest = 0, -width
    for frame in range(300):
        if abs(game.player.top - place.top) > 20:
            game.put(game.player.at(top=place.top))
        game.step(key(way))
        step, seen = game.across * way, game.seen()
        if step < -window.width / 2 or step < -LEAP and is_at_start(game.player):
            return game, not is_at_start(game.player) and not game.shows_another_view()
        # A margin inside the window pushes him in at once.
        if step < (-2 * width if frame == 0 else -8 - game.blur):
            raise game.wrong("thrown", "The side of the window should just stop him. He was thrown {n} px.", step)
        out = ((seen or game.player).side(way) - window.side(way)) * way
        if out > 2 * width and not seen and game.shows_another_view():
            return game, False
        if out > 2 * width and out > furthest and frame > 0:
            raise game.missing("leaves", leaves)
        furthest = max(furthest, out)
        frames_stopped = frames_stopped + 1 if step <= 0 else 0
        if frames_stopped >= 4 and out < 2 * width:
            if out > 0.9 * width:
                raise game.missing("leaves", leaves)
            return game, False
    need(furthest < width, "He walks too slowly to leave the window.")
    return game, False


@check("He cannot leave sideways", feature="edges", needs=["walk"], look_at="across")
def edges(game: Game) -> Game:
    def one_way(way: int) -> tuple[Game, bool]:
        window = view()
        at_the_side = with_side(roles.body, way, window.side(way) - way * RUN_UP)
        places = [at_the_side.at(top=top) for top in range(int(window.top) + 10, int(window.bottom) - 40, 40)]
        clear = [it for it in places if roles.is_clear(it.swept(way * 2 * it.width, 45))]
        if not clear and any([it.shared_width(at_the_side) > 0 for it in roles.ledges]):
            raise NotSure("A wall stands at the side of the window. Walk there, and see that he cannot get past.")
        return first_sure(lambda place: push_side(place, way), clear[:2])

    sides = all_work(one_way, (RIGHT, LEFT))
    # Going off one side and on at the other is a fair choice, if it works both ways.
    wraps = [game for game, has_wrapped in sides if has_wrapped]
    if len(wraps) == 1 and len(sides) == 2:
        words = "The side of the window should just stop him. He was thrown {n} px."
        raise wraps[0].wrong("thrown", words, wraps[0].across)
    return sides[0][0]


def fall_out(game: Game, run_up: int = 20) -> Game:
    """Drops him under the level, away from the start, and plays until he is back."""
    should = "Falling out of the window should put him back on the start."
    window = view()
    for _ in range(run_up):
        hover(game, shaft())
    x = window.left + window.width * (0.7 if roles.start.x < window.x else 0.3)
    game.put(roles.body.at(x=x, top=max([window.bottom, *[it.bottom for it in roles.ledges]]) + 1))
    speed = 0.0
    for _ in range(240):
        game.step()
        him = game.player
        # His speed was reset, so something noticed the fall.
        if 0 < game.down < speed / 2:
            break
        speed = game.down
        if game.down < 0 and abs(him.bottom - window.bottom) <= 1 and abs(him.x - x) < 1:
            raise game.missing("floor", should + " The foot of the window stops him.")
        if game.down < -LEAP and him.overlaps(window.grown(window.width, 100)):
            if abs(him.x - x) < 1 and abs(x - roles.start.x) > NEAR_START:
                words = "He should come back on the start. He came back {n} px from it."
                raise game.wrong("elsewhere", words, him.distance(roles.start))
            return game
    has_ended = game.down <= 0 or game.words() != Game().words() and game.shows_another_view()
    need(not has_ended, "A fall ends the game, and does not put him back. Look whether that is meant.")
    raise (game.missing if game.down >= speed else game.wrong)("lost", should + " He falls for ever.")


@check("The pit puts him back", feature="respawn", needs=["fall"])
def pit(game: Game) -> Game:
    fall_out(game).step()
    if game.down > gentle_drop() + game.blur:
        words = "Back on the start, his fall should begin gently. He is still falling at {n} px a frame."
        raise game.wrong("keeps-speed", words, game.down)
    return game


@check("R puts him back", feature="respawn", extra=True)
def reset(game: Game) -> Game:
    # On whichever side is further from the start.
    window = view()
    hover(game, shaft().at(x=window.x + (1 if roles.start.x < window.x else -1) * window.width / 4))
    game.play(2, "r")
    if not is_at_start(game.player):
        raise Failure(game, "none", "R could put him back on the start. It does nothing.", is_missing=True)
    return game
