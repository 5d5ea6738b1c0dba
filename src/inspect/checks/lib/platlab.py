"""What a check imports. A check is a function that plays a game, and ends by passing, failing or not being sure."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import _roles as roles
from _box import Box
from _roles import Thing
from _trial import Trial

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    Play = Callable[["Game"], "Game | None"]

__all__ = ["Box", "Crashed", "Ended", "Failure", "Game", "NotSure", "Thing", "check", "expect", "require", "roles"]

# How a slice of a frame ends, in the order of `Halting` in trial.rs.
_DONE, _UNFINISHED, _QUIT, _CRASHED, _UNPLAYABLE = range(5)

_checks: list[tuple[str, str, list[str], str, bool, str, str, Play]] = []
_required: list[str] = []
_last_played: list[Game] = []


class NotSure(Exception):
    """The check could not be played. Its words say why, and what would settle it."""


class Ended(NotSure):
    """The game has quit, or the player is no longer in it."""


class Crashed(Exception):
    """The game crashed or froze."""

    def __init__(self, game: Game) -> None:
        self.game = game


class Failure(Exception):
    """`game` is the run that shows it. `{n}` in the words stands for `n`."""

    def __init__(
        self, game: Game, kind: str, words: str, n: float = 0, about: Thing | None = None, is_missing: bool = False
    ) -> None:
        self.game, self.kind, self.words, self.n, self.about = game, kind, words, abs(n), about
        self.frame = game.frame
        # There is no sign of the feature, which may only mean that it is not written yet.
        self.is_missing = is_missing
        # Numbers in the program, each with the one that would be right.
        self.wrong_numbers: list[tuple[float, float]] = []


class Game(Trial):
    """A run of the pupil's game. A new one starts in play, past any title or menu."""

    def __init__(self, other: Game | None = None) -> None:
        self._start(other)

    def copy(self) -> Game:
        return Game(self)

    def step(self, keys: str = "") -> None:
        """Plays one frame with these keys held. `across` and `down` then say how far the player moved."""
        _last_played[0] = self
        self._begin(keys)
        status = self._go_on()
        while status == _UNFINISHED:
            status = self._go_on()
        if status == _CRASHED:
            raise Crashed(self)
        if status == _QUIT:
            raise Ended("The game quits during this test.")
        if status == _UNPLAYABLE:
            raise NotSure(self._trouble())

    def play(self, frames: int, keys: str = "") -> None:
        for _ in range(frames):
            self.step(keys)

    def click(self, x: float, y: float) -> None:
        """It takes two frames: one with the button down, and one with it up."""
        self._click(x, y)
        self.play(2)

    def __getitem__(self, expression: str) -> Any:
        """A copy of an expression's value in the pupil's program."""
        _last_played[0] = self
        has_value, value = self._evaluate(expression)
        if not has_value:
            raise NotSure(f"This check looks at {expression}, and the game has no answer: {value}")
        return value

    def is_as_shown(self, layout: str, numbers: dict[str, float]) -> bool:
        """Whether it has these numbers, and all on its screen is where it was when a check was made by showing."""
        is_same = [self._evaluate(name) == (True, number) for name, number in numbers.items()]
        return all(is_same) and self._layout() == layout

    @property
    def player(self) -> Box:
        """His box in the world, wherever a camera has gone."""
        box = self._player()
        if box is None:
            raise Ended("platlab cannot find the player.")
        return box

    def put(self, place: Box) -> None:
        """Picks the player up, and puts him down there. He keeps his speed."""
        if not self._put(place):
            raise NotSure("This test moves the player by hand, and platlab cannot find the numbers that place him.")

    def wrong(self, kind: str, words: str, n: float = 0, about: Thing | None = None) -> Exception:
        """To be raised. What happens to the player proves nothing once something else has acted on him."""
        if self.is_disturbed and about is None:
            return NotSure("Something in the level gets in the way of this test. Give him more open space.")
        return Failure(self, kind, words, n, about)

    def missing(self, kind: str, words: str, n: float = 0, about: Thing | None = None) -> Exception:
        """The same, when there is no sign of the feature at all."""
        failure = self.wrong(kind, words, n, about)
        if isinstance(failure, Failure):
            failure.is_missing = True
        return failure


def check(
    title: str,
    *,
    needs: Sequence[str] = (),
    feature: str = "",
    extra: bool = False,
    about: str = "player",
    look_at: str = "both",
) -> Callable[[Play], Play]:
    """Makes a function a check. Its failure counts only once the checks that it `needs` have passed.

    A stage asks for the checks of its features, and does not require an `extra`. To place a failure, platlab starts
    from whom it is `about` (player, tiles or skeletons) and what to `look_at` (across, down, both, drawing or looks).
    The function may return the run that shows the game working.
    """
    if not isinstance(title, str):
        raise TypeError('a check needs a title. Write it like @check("A hit scores")')

    def add(play: Play) -> Play:
        _checks.append(
            (
                play.__name__,
                title,
                [needs] if isinstance(needs, str) else list(needs),
                feature,
                extra,
                about,
                look_at,
                play,
            )
        )
        return play

    return add


def expect(condition: object, words: str, is_fair: bool = True) -> None:
    """Fails the check with these words, unless the condition holds. If not `is_fair`, it is only not sure."""
    if not condition and not is_fair:
        raise NotSure(f"{words} But this game has other places or numbers than the check was made for. Play it.")
    if not condition:
        raise Failure(_last_played[0], "wrong", str(words))


def require(*names: str) -> None:
    """Adds a stage's checks to a homework, or one of the course's checks, which may be an extra."""
    _required.extend([str(name) for name in names])


def _run(index: int) -> object:
    """Gives the run that passed, or else the exception."""
    game = Game()
    _last_played[:] = [game]
    try:
        shown = _checks[index][-1](game)
    except (Failure, NotSure, Crashed) as outcome:
        return outcome
    return shown if isinstance(shown, Game) else _last_played[0]
