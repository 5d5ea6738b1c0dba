"""Stage 11b: skeletons pace their ledges, and face the way that they go."""

from __future__ import annotations

from typing import TYPE_CHECKING

from borders import fall_out
from places import SLACK, at, footholds, landed, shaft, standing_at
from platlab import Box, Failure, Game, NotSure, Thing, check, roles
from skeletons import NO_SKELETONS, where
from trying import first_sure, need, once

if TYPE_CHECKING:
    from collections.abc import Iterator

    from places import Start

LONGEST_WATCH = 900
# A skeleton may pause at an end or hop, but not for longer.
LONGEST_PAUSE = 150
LEAP = 25
SHIVER_FRAMES = 3
SHIVERS = 8
MOST_WATCHED = 12

has_camera = once(roles.has_camera)


class Walk:
    """One skeleton's walk so far."""

    def __init__(self, skeleton: Thing, box: Box) -> None:
        self.skeleton, self.box = skeleton, box
        self.ledge: Box | None = None
        self.step = 0.0
        # 1, -1, or 0 before it has moved.
        self.heading = 0
        self.turns = self.frames_since_turn = self.frames_still = self.frames_up = 0
        # How many turns in a row came straight after another.
        self.shivers = 0

    def advance(self, box: Box) -> None:
        step = self.step = box.x - self.box.x
        self.box = box
        self.frames_since_turn += 1
        self.frames_still = 0 if step else self.frames_still + 1
        if step * self.heading < 0:
            self.shivers = self.shivers + 1 if self.frames_since_turn <= SHIVER_FRAMES else 0
            self.turns += 1
            self.frames_since_turn = 0
        if step:
            self.heading = 1 if step > 0 else -1


def is_safe(game: Game) -> bool:
    ledge = roles.ledge_under(game.player, 2 * SLACK) or game.player
    reach = ledge.at(top=ledge.top - game.player.height).swept(0, game.player.height).grown(game.player.width, 0)
    return not game.is_disturbed and not any([reach.overlaps(it.box) for it in roles.hazards])


@once
def refuge() -> Game | None:
    """A run in which he stays out of the skeletons' way by himself, if there is one."""

    def own() -> Game:
        need(is_safe(landed()))
        return Game()

    def elsewhere(place: Box) -> Start:
        def start() -> Game:
            need(is_safe(standing_at(place)))
            return at(place)

        return start

    try:
        return first_sure(lambda start: start(), [own, *[elsewhere(it) for it in footholds(4)]])
    except NotSure:
        return None


def watch(game: Game, most_frames: int = LONGEST_WATCH) -> Iterator[list[Walk]]:
    """Plays with no keys, with the player out of the skeletons' way, and gives the walks after each frame."""
    walks = [Walk(it, where(game, it)) for it in need(roles.skeletons, NO_SKELETONS)[:MOST_WATCHED]]
    is_held_up = refuge() is None
    for _ in range(most_frames):
        if is_held_up:
            game.put(shaft())
        game.step()
        # If he was sent back, so were they.
        if game.down < -2 * LEAP or abs(game.across) > LEAP:
            raise NotSure("He is sent back before the skeletons have been round. Give him a safe ledge.")
        for walk in walks:
            walk.advance(where(game, walk.skeleton))
        yield walks


def fault_in(walk: Walk, ledge: Box) -> tuple[str, str, float] | None:
    box, window = walk.box, roles.window
    allowed = SLACK + 2 * abs(walk.step)
    off = box.bottom - ledge.top
    walk.frames_up = walk.frames_up + 1 if off < -2 * SLACK else 0
    if abs(walk.step) > LEAP:
        return "leaps", "A skeleton should walk in small steps. This one leapt {n} px.", walk.step
    if off > 2 * SLACK or walk.frames_up > LONGEST_PAUSE:
        return "up-or-down", "A skeleton should keep its feet on the platform. This one moved {n} px off it.", off
    if abs(box.x - ledge.x) > ledge.width / 2 + allowed and not walk.frames_up:
        if not roles.ledge_under(Box(box.x - allowed, box.top, 2 * allowed, box.height), 2 * SLACK):
            return "on-air", "A skeleton should turn at the end of its platform. This one walks on air.", 0
    if abs(box.x - window.x) > window.width / 2 + allowed and window.holds(walk.skeleton.box) and not has_camera():
        return "leaves", "A skeleton should turn at the side of the window. This one walks out.", 0
    if not roles.is_clear_of_ledges(box.grown(1 - box.width / 2, -2 * SLACK)):
        if roles.is_clear_of_ledges(walk.skeleton.box.grown(0, -SLACK)):
            return "through-wall", "A skeleton should turn at a wall. This one walks into it.", 0
    if ledge.width > box.width + 16:
        if walk.shivers >= SHIVERS:
            words = "A skeleton should walk to the end before it turns. This one turns again and again on the spot."
            return "shivers", words, 0
        # One that is out of sight may be waiting until he comes near.
        if walk.frames_still > LONGEST_PAUSE and box.overlaps(window):
            return "stuck", "A skeleton should keep pacing. This one is stuck.", 0
    return None


@check("They pace, and turn at every edge", feature="patrol", needs=["skeletons"], about="skeletons", look_at="across")
def patrol(game: Game) -> Game:
    game = Game(refuge())
    for walks in watch(game):
        is_round = True
        for walk in walks:
            if walk.frames_still > LONGEST_PAUSE / 2 and not any([it.heading for it in walks]):
                words = "The skeletons should pace up and down. They stand still."
                raise game.missing("stand", words, about=walk.skeleton)
            walk.ledge = walk.ledge or roles.ledge_under(walk.box, SLACK)
            fault = walk.ledge and fault_in(walk, walk.ledge)
            if fault:
                raise Failure(game, *fault, walk.skeleton)
            is_round = is_round and walk.turns >= 2 and walk.frames_since_turn > SHIVER_FRAMES
        if is_round:
            break
    return game


class Looks:
    """The pictures that each skeleton has had, going each way."""

    def __init__(self) -> None:
        self.seen: dict[tuple[int, int], set[int | None]] = {}
        self.last: dict[int, tuple[int, int | None]] = {}
        # Its picture changes as it walks, so a picture may not be a facing.
        self.is_animated = False

    def note(self, game: Game, walks: list[Walk]) -> None:
        """A look counts one frame late, and well between turns, since a program may turn before or after it moves."""
        for index, walk in enumerate(walks):
            heading, look = self.last.get(index, (0, None))
            now = game.look(walk.skeleton)
            self.last[index] = (walk.heading if walk.step and walk.frames_since_turn > SHIVER_FRAMES else 0, now)
            if look is None or not heading or heading != walk.heading or not walk.step:
                continue
            looks = self.seen.setdefault((index, heading), set())
            looks.add(look)
            self.is_animated = self.is_animated or look != now and len(looks) > 1
            others = self.seen.get((index, -heading), set())
            if look in others and len(looks | others) > 1 and not self.is_animated:
                words = "A skeleton should face the way that it walks. This one walks backwards."
                raise Failure(game, "backwards", words, about=walk.skeleton)

    def changes(self) -> bool:
        return any([looks != self.seen.get((index, -way), looks) for (index, way), looks in self.seen.items()])


@check(
    "They face the way they walk", feature="patrol", extra=True, needs=["patrol"], about="skeletons", look_at="looks"
)
def facing(game: Game) -> Game:
    """Nobody can tell which way a picture faces. But if it changes, one look must go with each way."""
    need(any([it.pace for it in roles.skeletons]), "This test needs skeletons that walk.")
    game, looks = Game(refuge()), Looks()
    for walks in watch(game):
        looks.note(game, walks)
        turns = 3 if looks.changes() else 2
        if any([it.turns >= turns and 2 * SHIVER_FRAMES < it.frames_since_turn for it in walks]):
            break
    if not looks.changes():
        words = "The skeletons could face the way that they walk. Their picture never changes."
        raise game.missing("never", words, about=roles.skeletons[0])
    # One is now heading the other way, so a respawn has to turn its picture too.
    shown = game.copy()
    try:
        fall_out(game, 1)
    except (Failure, NotSure):
        return shown
    looks.last.clear()
    walks = [Walk(it.skeleton, where(game, it.skeleton)) for it in walks]
    for _ in range(2 * SHIVER_FRAMES):
        game.step()
        for walk in walks:
            walk.advance(where(game, walk.skeleton))
        looks.note(game, walks)
    return shown


@check("No skeleton shivers", feature="patrol", extra=True, needs=["patrol"], about="skeletons", look_at="across")
def calm(game: Game) -> Game:
    game = Game(refuge())
    for walks in watch(game, 10 * SHIVERS):
        for walk in walks:
            if walk.shivers >= SHIVERS:
                words = "A skeleton needs room to pace. This one turns again and again on the spot."
                raise Failure(game, "shivers", words, about=walk.skeleton)
    return game
