"""Stages 05 and 06: the tiles are there, he lands and stands on them, and he drops off their ends."""

from __future__ import annotations

from typing import TYPE_CHECKING

from places import (
    SLACK,
    WAYS,
    acceleration,
    at,
    footholds,
    gentle_drop,
    is_in_view,
    is_patrolled,
    key,
    landed,
    pace,
    standing_at,
    view,
    with_side,
)
from platlab import Box, Failure, Game, NotSure, Thing, check, roles
from trying import all_work, any_works, need

if TYPE_CHECKING:
    from places import Start

# Long enough for something that blinks.
BLINK = 20
FRAMES_STOOD = 24
# Long enough for a speed that is never reset to pile up.
FRAMES_WAITED = 36
# Whole-number boxes jiggle by a pixel.
JIGGLE = 1.5


def expect_kept_and_drawn(things: list[Thing], name: str, whole: str) -> Game:
    game = Game()
    lost = roles.count_lost(things)
    if lost:
        words = f"Every {name} should be in the {whole}. The program makes {{n}} more that it never keeps."
        raise Failure(game, "lost", words, lost, things[0])
    in_view = [it for it in things if it.is_actor and it.box.overlaps(view())][:100]
    unseen = in_view
    for _ in range(BLINK):
        unseen = [it for it in unseen if not game.seen(it)]
        if 2 * len(unseen) < max(len(in_view), 1):
            return game
        game.step()
    words = f"Every {name} should be in the picture. {{n}} are never drawn, or are drawn over."
    raise Failure(game, "unseen", words, len(unseen), unseen[0])


def count_piled() -> int:
    """A level that is built twice is the same level, as long as its tiles stand side by side."""
    boxes = sorted([tile.box for tile in roles.tiles], key=lambda box: (box.top, box.left))
    pairs = [(a, b) for a, b in zip(boxes, boxes[1:]) if a.top == b.top]
    has_rows = any([-SLACK < a.shared_width(b) < SLACK for a, b in pairs])
    return len([1 for a, b in pairs if a.shared_width(b) > 0.4 * b.width and not (has_rows and a.left == b.left)])


@check("Every tile is there, and drawn", feature="platforms", about="tiles", look_at="drawing")
def platforms(game: Game) -> Game:
    if not roles.tiles:
        raise game.missing("none", "There should be platforms. platlab finds no tiles.")
    piled = 0 if roles.sizes_are_guessed else count_piled()
    before = len(game.marks())
    game.play(3)
    if len(game.marks()) - before >= max(len(roles.tiles), 20):
        piled = len(game.marks()) - before
    if 3 * piled > len(roles.tiles):
        raise Failure(
            game, "piled", "Tiles should stand side by side. {n} of them are on top of others.", piled, roles.tiles[0]
        )
    return expect_kept_and_drawn(roles.tiles, "tile", "level")


def land_on(game: Game, ledge: Box) -> Game:
    through = "He should land on the platform. He fell through it."
    thrown = "He should come straight down and stand. He was thrown {n} px."
    speed, has_slowed = 0.0, False
    depths: list[float] = []
    deepest = (0.0, game.frame)
    for _ in range(400):
        game.step()
        him = game.player
        depth = him.bottom - ledge.top
        if abs(game.across) > JIGGLE + game.blur:
            raise game.wrong("thrown", thrown, game.across)
        if him.top > min(ledge.bottom, view().bottom):
            if has_slowed:
                raise game.wrong("sinks", "He should stand on the platform. He sinks into it.")
            raise game.missing("through", through)
        # Where the tile is at the window's foot, the pit takes him before he is wholly past it.
        if game.down < -2 * him.height:
            if speed > 0 and depths and not has_slowed:
                raise game.missing("through", through)
            raise game.wrong("thrown", thrown, game.down)
        has_slowed = has_slowed or game.down < speed - 1.01 - game.blur
        speed = game.down
        if has_slowed or depth > -1:
            depths.append(depth)
        if depth > deepest[0]:
            deepest = (depth, game.frame)
        if len(depths) >= FRAMES_STOOD and (has_slowed or abs(speed) <= JIGGLE):
            return judge_rest(game, depths, deepest[1])
    raise NotSure("This test needs him to fall.")


def judge_rest(game: Game, depths: list[float], deepest_frame: int) -> Game:
    """`depths` are those of his feet under the tile's top, in each frame since he met it."""
    late = depths[-FRAMES_STOOD // 2 :]
    rest, jiggle = late[-1], JIGGLE + game.blur
    spread = max([abs(depth - rest) for depth in late])
    is_going_down = late == sorted(late) and late[0] < rest
    feet = "His feet should be on top of the platform."
    if spread > jiggle and is_going_down and rest > 0:
        raise game.wrong("sinks", "He should stand on the platform. He sinks into it.")
    if spread > jiggle and not (is_going_down and rest > -SLACK):
        raise game.wrong("bounces", "He should stand still on the platform. He bobs up and down by {n} px.", spread)
    if abs(rest) > SLACK + game.blur:
        may_be_meant = abs(rest) < roles.body.height / (3 if roles.is_indirect else 5)
        need(not may_be_meant, "He stands a little off the platform's top. Look whether his picture's feet are on it.")
        if rest > 0:
            raise game.wrong("sunk", feet + " They are {n} px inside it.", rest)
        raise game.wrong("hovers", feet + " He stands {n} px above it.", rest)
    dip = max(depths) - rest
    if dip > jiggle + 1 and dip > abs(rest) + acceleration():
        words = "He should stop at the top of the platform. For one frame he is drawn {n} px inside it."
        failure = game.wrong("dips", words, dip + rest)
        if isinstance(failure, Failure):
            failure.frame = deepest_frame
        raise failure
    return game


@check("He lands and stands", feature="land", needs=["fall", "platforms"], look_at="down")
def land(game: Game) -> Game:
    def by_himself() -> Game:
        body = roles.body
        below = [it for it in roles.ledges if it.shared_width(body) > 0 and it.top >= body.bottom - SLACK]
        ledge = min(need(below), key=lambda it: it.top)
        need(ledge.shared_width(body) > 0.75 * body.width)
        return land_on(game, ledge)

    def dropped(tiles: list[Thing], height: float) -> Game:
        def on(place: Box) -> Game:
            return land_on(at(place.at(bottom=place.bottom - height)), need(roles.ledge_under(place, 1)))

        return any_works(on, footholds(height + 4, tiles))

    # From each end of the list, in case a loop stops early, and so that he meets a tile at two depths.
    tries: list[Start] = [by_himself, lambda: dropped(roles.tiles, 38), lambda: dropped(roles.tiles[::-1], 50)]
    return all_work(lambda attempt: attempt(), tries)[0]


def near_an_end(way: int) -> list[tuple[Start, Box]]:
    """Ways to start a short walk from an end that has nothing past it."""
    body = roles.body

    def is_open(ledge: Box, him: Box) -> bool:
        past = with_side(body, -way, ledge.side(way)).at(bottom=ledge.top)
        beyond = past.swept(way * 40, 0)
        path = him.at(bottom=ledge.top).swept(past.x - him.x, 0)
        return is_in_view(path) and is_in_view(beyond) and roles.is_clear(beyond.swept(0, 30))

    def start_on(ledge: Box) -> Box:
        return body.at(x=ledge.side(way) - way * min(ledge.width / 2, 1.5 * body.width), bottom=ledge.top)

    def placed(ledge: Box) -> Start:
        return lambda: standing_at(start_on(ledge))

    ledges = [it for it in roles.ledges if is_open(it, start_on(it))]
    ends = [(placed(it), it) for it in sorted(ledges, key=lambda it: is_patrolled(start_on(it)))[:3]]
    try:
        him = landed().player
        own = need(roles.ledge_under(him, SLACK))
    except NotSure:
        return ends
    is_near = body.width / 2 < (own.side(way) - him.x) * way < 200
    return [(landed, own), *ends[:2]] if is_near and is_open(own, him) else ends


def walk_off(game: Game, ledge: Box, way: int) -> tuple[Game, float]:
    """Also gives how far past the end his centre was when he began to fall."""
    stride = pace(way)
    game.play(FRAMES_WAITED)
    feet = game.player.bottom
    need(abs(feet - ledge.top) < roles.body.height)
    overhang = (game.player.x - ledge.side(way)) * way
    first_drop, frames_stuck = 0.0, 0
    for _ in range(400):
        game.step(key(way))
        stride = max(stride, min(game.across * way, 1.5 * stride + 1))
        frames_stuck = 0 if game.across * way > 0 else frames_stuck + 1
        if abs(game.across) > 3 * stride + 10 or game.down < -SLACK - game.blur:
            thrown = (game.across**2 + game.down**2) ** 0.5
            raise game.wrong("thrown", "He should walk along the platform. He was thrown {n} px.", thrown)
        if frames_stuck > 8:
            raise game.wrong("stuck", "He should walk along the platform. He is stuck.")
        if game.down <= 0 or game.player.bottom < feet:
            overhang, first_drop = (game.player.x - ledge.side(way)) * way, 0
        elif not first_drop:
            first_drop = game.down
        if overhang > roles.body.width + 12 * stride:
            raise game.wrong("on-air", "Past the end of a platform he should fall. He walks on air.")
        if game.player.bottom - feet >= 8 + game.blur:
            break
    else:
        raise NotSure("He walks too slowly to reach the end of a platform.")
    if first_drop > gentle_drop() + game.blur:
        words = "Off a ledge, a fall should start gently. He dropped {n} px in the first frame: vy grew while he stood."
        raise game.wrong("plummets", words, first_drop)
    if overhang < -2 * stride - 4:
        words = "He should reach the end of a platform before he falls. He fell {n} px early."
        raise game.wrong("too-soon", words, overhang)
    return game, overhang


@check("He walks off a ledge, and drops gently", feature="land", needs=["walk", "land"])
def ledge(game: Game) -> Game:
    walks = all_work(lambda way: any_works(lambda end: walk_off(end[0](), end[1], way), near_an_end(way)), WAYS)
    (game, first), (other, last) = walks[0], walks[-1]
    if abs(first - last) > 2 * max(abs(game.across), abs(other.across)) + 2 + game.blur:
        words = "He should fall at the same point at both ends of a platform. They differ by {n} px."
        raise game.wrong("lopsided", words, first - last)
    return game
