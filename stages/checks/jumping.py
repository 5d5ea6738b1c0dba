"""Stage 07: he jumps, from the ground only, and bumps his head."""

from places import (
    NEAR_START,
    SLACK,
    WAYS,
    acceleration,
    gentle_drop,
    is_at_start,
    is_in_view,
    is_patrolled,
    key,
    open_air,
    settle,
    standing,
)
from platlab import Box, Failure, Game, NotSure, check, roles
from trying import any_works, first_sure, need, once

HEADROOM = 70
LEAST_RISE = 12
# Some games jump higher while the key is held.
HELD = 8
LONGEST_JUMP = 400
# A double or a triple jump is a fair choice.
MOST_AIR_JUMPS = 3
MOST_KEYS = 10


class Restarts(NotSure):
    """The key is not for jumping."""


def take_off(game: Game, jump_key: str) -> Game:
    rises = []
    for _ in range(HELD):
        game.step(jump_key)
        rises.append(-game.down)
        if -game.down >= LEAST_RISE and len(rises) == 1 and is_at_start(game.player) and abs(game.across) > 1:
            raise Restarts("This key puts him back on the start.")
    rise = max([sum(rises[: count + 1]) for count in range(HELD)])
    if rise <= 1.5 + game.blur:
        raise game.missing("none", "A key should make him jump. None does.")
    if rise < LEAST_RISE:
        raise game.wrong("tiny", "He should jump well clear of the ground. He rose only {n} px.", rise)
    if not any([first > 0 and second > 0 for first, second in zip(rises, rises[1:])]):
        if is_at_start(game.player) and abs(game.player.y - roles.start.y) < NEAR_START:
            raise Restarts("This key puts him back on the start.")
        # He may only have been put on top of a platform that he touched.
        is_in_the_open = roles.is_clear(game.player.grown(0, 8).at(bottom=game.player.top))
        need(max(rises) < HEADROOM - SLACK or is_in_the_open or rises[0] == max(rises))
        words = "A jump should rise over many frames, and slow as it goes. He went {n} px up in one frame."
        raise game.wrong("leaps", words, max(rises))
    return game


def find_jump(stood: Game) -> tuple[str, Game]:
    failures: list[Failure] = []
    has_doubt = False
    for jump_key in roles.spare_keys[:MOST_KEYS]:
        try:
            return jump_key, take_off(stood.copy(), jump_key)
        except Failure as failure:
            failures.append(failure)
        except NotSure as doubt:
            has_doubt = has_doubt or not isinstance(doubt, Restarts)
    need(not has_doubt or not all([failure.is_missing for failure in failures]))
    if failures:
        raise min(failures, key=lambda failure: failure.is_missing)
    need(len(roles.spare_keys) < 2)
    raise stood.missing("none", "A key should make him jump. None does.")


@once
def first_jump() -> tuple[str, Game]:
    """The key, and a run in which he has just jumped."""
    return first_sure(lambda start: find_jump(start()), [*standing(HEADROOM), *standing(25)])


def rising(stood: Game) -> tuple[str, Game]:
    """The key, and a run in which he has only just left the ground."""
    try:
        jump_key = first_jump()[0]
    except Failure:
        raise NotSure("This test needs him to jump.") from None
    top = stood.player.top
    stood.play(2, jump_key)
    need(top - stood.player.top > 1, "This test needs him to jump.")
    return jump_key, stood


def jump_twice(stood: Game) -> Game:
    jump_key, game = rising(stood)
    game.play(HELD, jump_key)
    feet = game.player.bottom
    try:
        settle(game, LONGEST_JUMP)
    except NotSure:
        need(game.player.bottom < feet, "He does not land after a jump here.")
        raise game.wrong("never-lands", "After a jump he should come down again. He never does.") from None
    him = game.player
    need(roles.is_clear(him.grown(0, -SLACK - game.blur).swept(0, -20)))
    # A game may make him wait a moment between two jumps.
    for wait in (0, 40):
        game.play(wait)
        game.play(3, jump_key)
        if game.player.top < him.top - 1:
            return game
    raise game.wrong("only-once", "After landing he should be able to jump again. He cannot.")


@check("He jumps", feature="jump", needs=["land"], look_at="down")
def jump(game: Game) -> Game:
    first_jump()
    return first_sure(lambda start: jump_twice(start()), [*standing(HEADROOM), *standing(25)])


def jumps_again(game: Game, jump_key: str, frames_falling: int, lift_to: Box) -> bool:
    """Waits until he is falling, taps the key in the open, and says whether he went up."""
    fallen = 0
    for _ in range(LONGEST_JUMP):
        if fallen and not is_in_view(game.player.swept(0, 5 * game.down + 2 * SLACK)):
            game.put(lift_to)
        game.step()
        fallen = fallen + 1 if game.down > 0 else 0
        if fallen >= frames_falling:
            if not is_in_view(game.player.swept(0, 4 * game.down + SLACK)):
                game.put(lift_to)
            game.step(jump_key)
            first = game.down
            game.step(jump_key)
            return min(first, game.down) < -2 - game.blur
    raise NotSure("He does not come down after a jump.")


def jump_in_the_air(stood: Game) -> Game:
    should = "He should jump only from the ground."
    high = first_sure(lambda drop: open_air(lambda box: box.grown(4, 0).swept(0, -30).swept(0, drop)), (160, 70))
    jump_key, game = rising(stood.copy())
    game.play(HELD, jump_key)
    air_jumps = 0
    while jumps_again(game, jump_key, 2, high):
        air_jumps += 1
        if air_jumps > MOST_AIR_JUMPS:
            raise game.wrong("again", should + " He jumped {n} more times in mid-air.", air_jumps)
    if air_jumps:
        return game
    # A few frames' grace after a ledge is a fair choice too.
    try:
        stood.put(high)
        is_late = jumps_again(stood, jump_key, 16, high)
    except NotSure:
        return game
    if is_late:
        raise stood.wrong("after-falling", should + " He jumped in the middle of a fall.")
    return game


@check("He cannot jump in mid-air", feature="jump", needs=["jump"], look_at="down")
def air(game: Game) -> Game:
    return first_sure(lambda start: jump_in_the_air(start()), [*standing(HEADROOM), *standing(25)])


def under(tile: Box) -> Box:
    return roles.body.at(x=tile.x, top=tile.bottom + 3)


def bump(game: Game, jump_key: str, tile: Box) -> Game:
    thrown = "After bumping his head he should just fall. He was thrown {n} px."
    longest_hang = 8 + 1.5 * (6 / acceleration()) ** 0.5
    game.put(under(tile))
    frames_hung, has_reached = 0, False
    for _ in range(90):
        game.step(jump_key)
        gap = game.player.top - tile.bottom
        has_reached = has_reached or game.down <= 0
        frames_hung += gap < 3
        if abs(game.across) > 2 + game.blur:
            raise game.wrong("thrown", thrown, game.across)
        # The box that collides may be smaller than his picture.
        if gap < -roles.body.height / 3 - game.blur:
            raise game.missing("through", "A platform overhead should stop his jump. He went into it.")
        if frames_hung > longest_hang + (6 if gap < -1 else 0):
            raise game.wrong("hangs", "After bumping his head he should fall. He hangs under the platform.")
        if game.down > 2 * SLACK + gentle_drop() + game.blur:
            raise game.wrong("thrown", thrown, game.down)
        if gap >= 12:
            break
    need(has_reached, "He does not reach the platform overhead.")
    return game


def height_of_jump(game: Game, jump_key: str, floor: Box) -> float:
    """From a standstill on this floor, with the key held."""
    game.put(floor.at(top=floor.top - 2))
    settle(game, LONGEST_JUMP)
    game.play(HELD)
    start = highest = game.player.top
    for _ in range(LONGEST_JUMP):
        game.step(jump_key)
        highest = min(highest, game.player.top)
        if game.down > 0:
            break
    return start - highest


def jump_afterwards(bumped: Game, jump_key: str) -> None:
    """The same key should do the same after a bump as it did before."""
    try:
        stood = first_sure(lambda start: start(), standing(HEADROOM))
        floor = stood.player
        # A game may tire him, so it is his second jump that counts.
        usual, game = min([height_of_jump(stood, jump_key, floor) for _ in range(2)]), bumped.copy()
        height = height_of_jump(game, jump_key, floor)
    except NotSure:
        return
    if LEAST_RISE < usual and height < 0.9 * usual - SLACK and not game.is_disturbed:
        words = "After bumping his head he should jump as high as before. He jumped {n} px less."
        raise game.wrong("next-jump", words, usual - height)


@check("He bumps his head", feature="jump", needs=["jump"], look_at="down")
def head(game: Game) -> Game:
    jump_key, game = first_sure(lambda start: rising(start()), standing(40))
    ceilings = {it.box.top: it.box for it in roles.tiles if is_in_view(under(it.box).grown(4, 0).swept(0, 25))}
    tiles = sorted(ceilings.values(), key=lambda tile: is_patrolled(tile.grown(0, roles.body.height)))
    why = "No platform has room under it for him to bump his head. Add one that floats."
    bumped = any_works(lambda tile: bump(game.copy(), jump_key, tile), need(tiles, why)[:3])
    jump_afterwards(bumped, jump_key)
    return bumped


@check("He faces the way he walks", feature="jump", extra=True, needs=["walk"], look_at="looks")
def turns(game: Game) -> Game:
    looks = []
    for way in (*WAYS, WAYS[0]):
        game.play(3, key(way))
        looks.append(need(game.look(), "He is not drawn with a picture."))
    if looks[0] == looks[1] or looks[1] == looks[2]:
        raise game.missing("never", "He could face the way that he walks. His picture does not turn both ways.")
    return game
