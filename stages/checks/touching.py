"""Stage 11: a touch resets everything. Lives, a health bar or a game that ends are ways of going further."""

from patrol import refuge, watch
from places import NEAR_START, SLACK, WAYS, is_at_start, key, landed, view
from platlab import Box, Ended, Failure, Game, NotSure, Thing, check, roles
from skeletons import AT_HOME, NEAR_HOME, NO_SKELETONS, expect_home, expect_some, is_any_away, where
from trying import all_work, first_sure, need

# Long enough to outlast a moment's safety at the start.
FIRST_LOOK = 180
# For a touch that only moves him, and for one that changes what the screen says.
LONG_TOUCH, LONGEST_TOUCH = 720, 2700
LEAP = 2 * NEAR_START
FRAMES_UNSEEN = 45
BEATEN = "The skeleton is beaten before it can hurt him. Walk into one, and see what happens."


def display(game: Game) -> object:
    """What the screen says, apart from where things are."""
    marks = game.marks()
    boxes = [(width, height) for kind, _, _, width, height in marks if kind == "box"]
    return game.words(), boxes, len(marks)


def can_walk(game: Game) -> bool:
    for way in WAYS:
        tried = game.copy()
        tried.play(3, key(way))
        if tried.across:
            return True
    return False


class Touch:
    """Keeps him on a skeleton until something comes of it."""

    def __init__(self, game: Game, skeleton: Thing) -> None:
        self.untouched, self.game, self.skeleton = game, game.copy(), skeleton
        self.side = 1
        # Where the skeletons were in the frame before he was sent back.
        self.before: list[Box] = []
        self.landing: Box | None = None
        self.is_moved = self.is_shown = self.has_ended = self.has_a_cost = False
        try:
            self.has_ended = not self.is_sent_back()
        except Ended:
            self.has_ended = True

    def press(self) -> None:
        game = self.game
        him, box = game.player, game.where(self.skeleton)
        # If he is falling through the floor, he is dying in a way of the game's own.
        is_dying = not roles.is_clear_of_ledges(him.grown(-him.width / 3, -2 * SLACK))
        if box and not him.overlaps(box.grown(-box.width / 4, -box.height / 4)) and not is_dying:
            self.side = -self.side
            game.put(him.at(x=box.x + self.side * box.width / 6, bottom=box.bottom))
        self.before = [game.where(it) or it.box for it in roles.skeletons]
        game.step()

    def is_sent_back(self) -> bool:
        """False if the game ends instead."""
        game, unseen = self.game, 0
        for frame in range(1, LONGEST_TOUCH):
            self.press()
            if frame == 3:
                self.has_a_cost = display(game) != display(self.untouched) or game.down < 0
            step = (game.across**2 + game.down**2) ** 0.5
            if step > NEAR_START and is_at_start(game.player):
                return True
            if step > LEAP:
                # He is put on alternate sides, so a knock never ends in the same place twice.
                if self.landing and self.landing.distance(game.player) < 2 and view().grown(-1, 0).holds(game.player):
                    return True
                self.landing = game.player
            self.is_moved = self.is_moved or frame > 2 and (game.across != 0 or game.down < 0) or step > 20
            unseen = 0 if game.seen() or not self.untouched.seen() else unseen + 1
            if unseen > FRAMES_UNSEEN:
                return False
            need(game.seen(self.skeleton) or unseen or frame % 30 or not self.untouched.seen(self.skeleton), BEATEN)
            if frame % FIRST_LOOK == 0:
                self.is_shown = self.is_shown or self.shows_something()
                if self.is_shown and not can_walk(game):
                    return False
                if not self.is_shown and (not self.is_moved or frame >= LONG_TOUCH):
                    break
        need(not self.is_shown, "A touch changes the screen, but never sends him back. Look whether that is meant.")
        should = "Touching a skeleton should send him back to the start."
        failure = Failure(game, "harmless", should + " Nothing happened.")
        if self.is_moved:
            failure = Failure(game, "nudges", should + " It only moves him a little.")
        failure.frame, failure.is_missing = self.untouched.frame + 12, not self.is_moved
        raise failure

    def shows_something(self) -> bool:
        if display(self.game) == display(self.untouched):
            return False
        # A clock on the screen changes by itself.
        control = self.untouched.copy()
        control.play(self.game.frame - control.frame)
        return display(self.game) != display(control)


def far_from_the_start(game: Game) -> list[Thing]:
    distances = [(where(game, it).distance(roles.start), it) for it in need(roles.skeletons, NO_SKELETONS)]
    far = [it for distance, it in distances if distance > 3 * NEAR_START]
    return need(far, "The skeletons are too near the start for platlab to see him go back. Move one away.")


@check("A touch sends him back", feature="hurt")
def hurt(game: Game) -> Game:
    expect_some(game)
    try:
        game = landed()
    except NotSure:
        game.play(2)
    far = far_from_the_start(game)
    # The first and the last, in case a loop stops early or a line has slipped out of it.
    return all_work(lambda skeleton: Touch(game, skeleton).game, far[:1] + far[1:][-1:])[0]


@check("A touch sends the skeletons home", feature="hurt", needs=["hurt", "patrol"], about="skeletons")
def home(game: Game) -> Game:
    game = Game(refuge())
    for walks in watch(game):
        away = [it for it in walks if it.box.distance(it.skeleton.box) > NEAR_HOME + 6]
        if 2 * len(away) > len(walks) and any([it.turns % 2 and it.frames_since_turn > 4 for it in away]):
            break
        need(not all([it.frames_still > 60 for it in walks]), "This test needs skeletons that walk.")

    def sent_back(case: tuple[int, Thing]) -> Touch:
        wait, skeleton = case
        later = game.copy()
        later.play(wait)
        try:
            touch = Touch(later, skeleton)
        except Failure:
            raise NotSure("This test needs a touch to send him back.") from None
        need(touch.has_ended or is_any_away(touch.before), AT_HOME)
        return touch

    # A touch that takes a while may end just as they walk past their homes.
    touch = first_sure(sent_back, [(wait, it) for wait in (0, 25) for it in far_from_the_start(game)[:2]])
    after = touch.game
    if touch.has_ended:
        return after
    try:
        expect_home(touch.before, after, "a touch")
    except Failure as failure:
        # Where a touch costs health or a life, what else it does is the pupil's own design.
        if failure.kind == "stay" and (touch.has_a_cost or display(after) != display(game)):
            return after
        failure.is_missing = False
        raise
    before = [where(after, it) for it in roles.skeletons]
    for _ in range(FIRST_LOOK):
        after.step()
        frozen = [it for it, box in zip(roles.skeletons, before) if it.pace and where(after, it).x == box.x]
        if not frozen or not can_walk(after) and after.words() != game.words():
            return after
    raise Failure(
        after, "frozen", "After going home the skeletons should walk on. This one stands still.", about=frozen[0]
    )
