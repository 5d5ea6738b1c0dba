"""Stage 11a: skeletons stand on the platforms."""

from borders import fall_out
from places import SLACK
from platlab import Box, Failure, Game, NotSure, Thing, check, roles
from standing import expect_kept_and_drawn
from trying import need

# A skeleton is home within this, since it walks on in the same frame.
NEAR_HOME = 14
NO_SKELETONS = "This test needs skeletons."
AT_HOME = "The skeletons were at home already, so platlab could not see them go there."


def where(game: Game, skeleton: Thing) -> Box:
    return need(game.where(skeleton), "A skeleton goes from the game during this test.")


def expect_some(game: Game) -> None:
    if not roles.skeletons:
        raise game.missing("none", "There should be skeletons on the platforms. platlab finds none.")


def height_over_ledge(box: Box) -> float | None:
    ledge = roles.ledge_under(box, 1.5 * box.height)
    return ledge.top - box.bottom if ledge else None


@check(
    "Skeletons stand on the platforms", feature="monsters", needs=["platforms"], about="skeletons", look_at="drawing"
)
def skeletons(game: Game) -> Game:
    should = "A skeleton's feet should be on a platform."
    everyone = roles.skeletons
    expect_some(game)
    expect_kept_and_drawn(everyone, "skeleton", "game")
    if len(everyone) > 1 and all([it.box.distance(everyone[0].box) < 1 for it in everyone]):
        words = "Each skeleton should have its own place. All {n} stand on one spot."
        raise Failure(game, "piled", words, len(everyone), everyone[0])
    # They may have gravity of their own, or hop. Each is judged where it comes nearest to a ledge.
    heights = [height_over_ledge(it.box) for it in everyone]
    if any([height != 0 for height in heights]):
        later = game.copy()
        for frame in range(120):
            later.step()
            boxes = [later.where(it) or it.box for it in everyone]
            if frame == 10 and all([box.bottom == it.box.bottom for box, it in zip(boxes, everyone)]):
                break
            for index, box in enumerate(boxes):
                height, best = height_over_ledge(box), heights[index]
                if height is not None and box.bottom != everyone[index].box.bottom:
                    heights[index] = height if best is None else min(height, best, key=abs)
    for skeleton, height in zip(everyone, heights):
        if height is None:
            raise Failure(game, "in-the-air", should + " This one has none under it.", about=skeleton)
        is_usual = heights.count(height) == len(heights)
        if abs(height) <= 0.75 or abs(height) <= SLACK and is_usual:
            continue
        if roles.sizes_are_guessed and is_usual:
            raise NotSure("Whether their feet are on the platforms depends on their picture. Add the images folder.")
        if height > 0:
            failure = Failure(game, "floats", should + " This one is {n} px above it.", height, skeleton)
        else:
            failure = Failure(game, "sunk", should + " This one is {n} px too low.", height, skeleton)
        failure.wrong_numbers.append((skeleton.box.bottom, skeleton.box.bottom + height))
        raise failure
    return game


@check("There are several skeletons", feature="monsters", extra=True, needs=["skeletons"], about="skeletons")
def several(game: Game) -> None:
    if len(need(roles.skeletons, NO_SKELETONS)) < 2:
        raise game.missing("one", "There could be several skeletons. platlab finds only one.", about=roles.skeletons[0])


def is_any_away(boxes: list[Box]) -> bool:
    return any([box.distance(it.box) > NEAR_HOME for it, box in zip(roles.skeletons, boxes)])


def expect_home(before: list[Box], game: Game, after: str) -> None:
    """`before` is where the skeletons were a moment ago."""
    boxes = [where(game, it) for it in roles.skeletons]
    # They may have walked while a title was showing.
    frames_walked = Game().frame - 1
    for skeleton, box in zip(roles.skeletons, boxes):
        distance = box.distance(skeleton.box)
        if distance <= NEAR_HOME:
            continue
        if all([now.distance(then) < NEAR_HOME for now, then in zip(boxes, before)]):
            words = f"After {after} the skeletons should go home. They stayed where they were."
            raise game.missing("stay", words, about=skeleton)
        if distance > NEAR_HOME + skeleton.pace * frames_walked:
            words = f"After {after} each skeleton should be at its home. This one is {{n}} px from it."
            raise game.wrong("elsewhere", words, distance, skeleton)


@check(
    "The pit sends the skeletons home", feature="monsters", extra=True, needs=["pit", "skeletons"], about="skeletons"
)
def rehome(game: Game) -> Game:
    for skeleton in need(roles.skeletons, NO_SKELETONS):
        ledge = need(roles.ledge_under(skeleton.box, SLACK), NO_SKELETONS)
        if skeleton.is_still:
            game.shift(skeleton, 2 * NEAR_HOME * (1 if ledge.x > skeleton.box.x else -1), 0)
    try:
        before = fall_out(game.copy()).frame - 1
    except Failure:
        raise NotSure("This test needs the pit to put him back.") from None
    control = game.copy()
    control.play(before - control.frame)
    places = [where(control, it) for it in roles.skeletons]
    expect_home(places, fall_out(game), "a fall")
    need(is_any_away(places), AT_HOME)
    return game
