"""Stage 04: he falls faster and faster, up to a cap."""

from places import at, in_the_air, landed, shaft, view
from platlab import Crashed, Failure, Game, NotSure, check, roles
from trying import any_works, first_sure, need

FRAMES = 12
# A Rect holds whole numbers, so under a weak gravity several steps can be equal.
FLAT_FRAMES = 14
NO_CAP = 150
LONGEST_FALL = 1600


def drop(game: Game, room: float) -> Game:
    top = game.player.top
    drops: list[float] = []
    while len(drops) < FRAMES and (len(drops) < 2 or game.player.top - top + 2 * drops[-1] < room):
        game.step()
        drops.append(game.down)
    first_frame = roles.body.y - roles.start.y
    first, last = min(first_frame, drops[0]) if first_frame > 0 else drops[0], drops[-1]
    gain, distance = (last - first) / len(drops), sum(drops)
    if distance == 0:
        raise game.missing("floats", "He should fall. He hangs in the air.")
    if distance < 0:
        raise game.wrong("rises", "He should fall. He went {n} px up instead.", distance)
    if last <= 0:
        raise game.wrong("stops", "He should keep falling. He stopped in mid-air after {n} px.", distance)
    if gain < 0.005:
        words = "He should fall faster and faster. He sinks like a lift, {n} px every frame."
        raise game.missing("steady", words, last)
    if first > 6 * gain + 8:
        raise game.wrong("sudden", "A fall should start gently. His very first step down is {n} px.", first)
    return game


@check("He falls faster and faster", feature="gravity", look_at="down")
def fall(game: Game) -> Game:
    def with_room(room: float) -> Game:
        return any_works(lambda start: drop(start(), room), in_the_air(lambda box: box.grown(4, 0).swept(0, room)))

    for room in (100, 45):
        try:
            return with_room(room)
        except NotSure:
            pass
    # He starts outside the window, or cannot be picked up.
    need(roles.is_clear(roles.body.grown(0, 4)))
    return drop(game, 45)


def long_fall(game: Game, is_lifted: bool) -> Game:
    place = shaft() if is_lifted else game.player
    room = 50.0
    while is_lifted and room < 2 * NO_CAP and place.bottom + room + 10 < view().bottom:
        if not roles.is_clear(place.swept(0, room + 10)):
            break
        room += 10
    speed = 0.0
    flat = 0
    for frame in range(LONGEST_FALL):
        # He is put back up before he can reach anything.
        if is_lifted and game.player.top + 1.5 * speed + 10 > place.top + room:
            game.put(place.at(top=place.top + min(0, room - 1.5 * speed - 10)))
        try:
            game.step()
        except Crashed:
            need(game.player.top >= 0, "The game cannot take a fall from above the window.")
            raise
        if game.down > NO_CAP and speed > 0.8 * NO_CAP:
            break
        if game.down < speed - 1.5 - game.blur or game.down > NO_CAP:
            need(is_lifted and game.down > 0 and game.player.top >= 0, "He cannot fall for long enough in this level.")
            raise game.wrong("slows", "At the cap his speed should stay level. It reached {n} and then dropped.", speed)
        flat = flat + 1 if game.down > 0 and abs(game.down - speed) < 0.001 else 0
        if flat == FLAT_FRAMES:
            return game
        speed = game.down
        need(speed > 0 or frame < 20, "This test needs him to fall.")
    need(speed > NO_CAP / 3, "He falls too gently for platlab to see a cap.")
    raise Failure(game, "never", "In a long fall his speed should level off. It grows for ever.", is_missing=True)


@check("His speed stops growing at the cap", feature="gravity", needs=["fall"], look_at="down")
def cap(game: Game) -> Game:
    if not roles.ledges:
        try:
            return long_fall(game, False)
        except NotSure:
            pass
    return first_sure(lambda start: long_fall(at(shaft(), start()), True), [Game, landed])
