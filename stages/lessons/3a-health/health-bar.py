"""Stage 12 health bar.

It goes by what is on the screen, so a pupil's names and numbers are their own.
"""

from places import NEAR_START, is_at_start, landed
from platlab import Failure, Game, NotSure, Thing, check, require
from touching import far_from_the_start

require("11b")

# Long enough to outlast a moment's safety at the start, or after a touch.
PATIENCE = 600
# Any safety that is worth having lasts this long.
A_MOMENT = 10
MOST_TOUCHES = 40


def bars(game: Game) -> float:
    """The area of all the boxes that are drawn. A bar's frame keeps its size, so only its filling counts."""
    return sum([width * height for kind, _, _, width, height in game.marks() if kind == "box"])


def looks(game: Game) -> object:
    return game.words(), len(game.marks())


def wording(game: Game) -> str:
    """What the screen says, apart from its numbers."""
    return "".join([letter for letter in "".join(game.words()) if letter.isalpha()])


def touch(game: Game, skeleton: Thing) -> bool:
    """Holds him on a skeleton for one frame. True if he is sent back to the start."""
    place = game.where(skeleton)
    if place is None:
        raise NotSure("The skeleton is beaten before it can hurt him. Walk into one, and look at the bar.")
    game.put(game.player.at(x=place.x, bottom=place.bottom))
    game.step()
    return abs(game.across) + abs(game.down) > NEAR_START and is_at_start(game.player)


def first_hurt() -> tuple[Game, Thing, float]:
    """The game just as the bar is first seen to change, the skeleton, and the full bar."""
    game = landed()
    skeleton, full, untouched = far_from_the_start(game)[0], bars(game), game.copy()
    size, hidden = full, None
    for _ in range(PATIENCE):
        is_back = touch(game, skeleton)
        untouched.step()
        if bars(game) != bars(untouched):
            if bars(game) != size and game.shows_other_sizes(untouched):
                return game, skeleton, full
            size, hidden = bars(game), game.copy() if hidden is None else hidden
            continue
        if hidden is not None:
            break
        if looks(game) != looks(untouched):
            raise NotSure("A touch changes the screen, but platlab sees no bar that is drawn as a box. Look yourself.")
        if is_back:
            raise Failure(game, "back", "A touch should shorten the bar. It sends him straight back to the start.")
    if hidden is not None:
        words = "A touch changes the bar, but nobody can see that. Is something drawn on top of it?"
        raise Failure(hidden, "hidden", words)
    raise Failure(game, "harmless", "A touch should shorten the bar. Nothing on the screen changed.")


@check("A touch costs health, and the bar shows it", needs=["patrol"], look_at="drawing")
def costs(game: Game) -> Game:
    game, _, full = first_hurt()
    if bars(game) > full:
        raise NotSure("A box grows when he is touched. Look whether it shows the damage, or is the wrong way round.")
    return game


@check("A moment's safety follows", needs=["costs"], look_at="drawing")
def safety(game: Game) -> Game:
    game, skeleton, _ = first_hurt()
    # A bar may slide down slowly, so it is held against a game in which he gets away.
    escaped = game.copy()
    escaped.put(landed().player)
    for _ in range(A_MOMENT):
        is_back = touch(game, skeleton)
        escaped.step()
        if is_back or bars(game) != bars(escaped):
            raise Failure(game, "drains", "One touch should cost health once. It costs more in the very next frames.")
    return game


@check("The safety runs out", needs=["safety"], look_at="drawing")
def runs_out(game: Game) -> Game:
    game, skeleton, _ = first_hurt()
    escaped = game.copy()
    escaped.put(landed().player)
    for _ in range(PATIENCE):
        is_back = touch(game, skeleton)
        escaped.step()
        if is_back or bars(game) != bars(escaped):
            return game
    raise Failure(game, "for-ever", "After a moment, a touch should cost health again. He stays safe for ever.")


@check("With no health left, he starts again with a full bar", needs=["runs_out"], look_at="drawing")
def starts_again(game: Game) -> Game:
    game, skeleton, full = first_hurt()
    usual, least, waited = wording(game), bars(game), 0
    for _ in range(MOST_TOUCHES * PATIENCE // 6):
        if touch(game, skeleton):
            for _ in range(PATIENCE // 6):
                if bars(game) == full:
                    return game
                game.step()
            raise Failure(game, "empty", "When he starts again, the bar should be full. It is not.")
        least, waited = (bars(game), 0) if bars(game) < least else (least, waited + 1)
        if waited > PATIENCE:
            break
    if wording(game) not in (usual, wording(landed())):
        raise NotSure("When his health runs out, new words come up and he does not start again. Is that what you want?")
    raise Failure(game, "goes-on", "With no health left, he should go back to the start. He plays on.")
