"""Finding places in the pupil's own level where an experiment can be held, and getting the player there."""

from __future__ import annotations

from typing import TYPE_CHECKING

from platlab import Box, Game, NotSure, Thing, roles
from trying import first_sure, need, once

if TYPE_CHECKING:
    from collections.abc import Callable

    Start = Callable[[], Game]
    # All that must be empty round a place.
    Room = Callable[[Box], Box]

RIGHT, LEFT = 1, -1
WAYS = (RIGHT, LEFT)
# How far from a tile's top his feet may rest. A pupil may allow for a sprite's empty rows.
SLACK = 6
NEAR_START = 45
GRID = 20
# How far a skeleton may walk while an experiment goes on.
SKELETON_REACH = 140


def key(way: int) -> str:
    return roles.right_key if way == RIGHT else roles.left_key


def slack(game: Game) -> float:
    return (roles.body.height / 3 if roles.is_indirect else SLACK) + game.blur


def at(place: Box, game: Game | None = None) -> Game:
    game = Game(game)
    game.put(place)
    return game


def with_side(box: Box, way: int, side: float) -> Box:
    return box.at(x=side - way * box.width / 2)


def is_at_start(box: Box) -> bool:
    return abs(box.x - roles.start.x) < NEAR_START and box.y < roles.start.y + NEAR_START


@once
def view() -> Box:
    """The window, or as much of a wider world as is round the start."""
    window, body = roles.window, roles.body
    if body.shared_width(window) <= 0:
        window = window.at(x=body.x)
    return window if body.top < window.bottom or not roles.ledges else window.at(bottom=body.bottom + 100)


def is_in_view(room: Box) -> bool:
    return view().holds(room) and roles.is_clear(room)


def open_air(room: Room) -> Box:
    """The highest place that has this room."""
    window = view()
    for top in range(int(window.top) + GRID, int(window.bottom), GRID):
        for x in range(int(window.left) + GRID, int(window.right), GRID):
            place = roles.body.at(x=x, top=top)
            if is_in_view(room(place)):
                return place
    return need(None)


@once
def shaft() -> Box:
    """The highest place with a long drop under it."""
    return first_sure(lambda drop: open_air(lambda box: box.grown(8, 0).swept(0, drop)), (260, 120, 50))


def in_the_air(room: Room) -> list[Start]:
    """Ways to start with this room: from his own start, from a place found, and from there after he has landed."""

    def own() -> Game:
        need(is_in_view(room(roles.body).grown(0, -1)))
        return Game()

    return [own, lambda: at(open_air(room)), lambda: at(open_air(room), landed())]


def hover(game: Game, place: Box) -> None:
    """Plays a frame of a fall that never ends, since he is put back up first."""
    game.put(place)
    game.step()


@once
def acceleration() -> float:
    """How much faster he falls in each frame. It is 1 if that cannot be measured."""
    game = Game()
    try:
        hover(game, shaft())
        first = game.down
        for _ in range(5):
            hover(game, shaft())
    except NotSure:
        return 1
    return (game.down - first) / 5 if game.down > first else 1


def gentle_drop() -> float:
    """The furthest that he can drop in the first frames of a fall from rest."""
    return 3 * max(acceleration(), abs(roles.body.y - roles.start.y)) + 2.5


def pace(way: int) -> float:
    """How far he walks in a frame."""

    def measure(start: Start) -> float:
        game = start()
        game.play(3, key(way))
        return need(max(game.across * way, 0), "This test needs him to walk.")

    return first_sure(measure, [*in_the_air(lambda box: box.swept(way * 40, 10)), landed])


def settle(game: Game, most_frames: int) -> Game:
    """Plays until he stands: on a ledge, or for longer on a floor that is only a number."""
    stood = still = 0
    for _ in range(most_frames):
        game.step()
        stood = stood + 1 if abs(game.down) <= 1 and roles.ledge_under(game.player, slack(game)) else 0
        still = still + 1 if game.down == 0 else 0
        if stood >= 3 or still >= 15:
            return game
        if game.player.top > view().bottom:
            break
    raise NotSure("This test needs him to stand on a platform.")


@once
def _landing() -> Game:
    game = settle(Game(), 200)
    need(not game.is_disturbed)
    return game


def landed() -> Game:
    """Standing where he lands by himself."""
    return _landing().copy()


def standing_at(place: Box) -> Game:
    return settle(at(place.at(bottom=place.bottom - 2)), 30)


def is_patrolled(place: Box) -> bool:
    return any([not it.is_still and it.box.grown(SKELETON_REACH, 10).overlaps(place) for it in roles.hazards])


def footholds(headroom: float, tiles: list[Thing] | None = None) -> list[Box]:
    """Places to stand with this much room overhead: one on each of three ledges, away from skeletons if can be."""
    places: list[Box] = []
    tops = set()
    for tile in roles.tiles if tiles is None else tiles:
        place = roles.body.at(x=tile.box.x, bottom=tile.box.top)
        ledge = roles.ledge_under(place, 1)
        if ledge and (ledge.left, ledge.top) not in tops and is_in_view(place.grown(2, 0).swept(0, -headroom)):
            tops.add((ledge.left, ledge.top))
            places.append(place)
            if len(places) == 6:
                break
    return sorted(places, key=is_patrolled)[:3]


def standing(headroom: float) -> list[Start]:
    """Ways to start standing with this much room overhead: where he lands, and then elsewhere."""

    def own() -> Game:
        game = landed()
        need(roles.is_clear(game.player.grown(0, -slack(game)).swept(0, -headroom)))
        return game

    def elsewhere(index: int) -> Start:
        return lambda: standing_at(need(footholds(headroom)[index:])[0])

    return [own, elsewhere(0), elsewhere(1), elsewhere(2)]
