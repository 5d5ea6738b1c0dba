"""Ways to join several tries at one thing into one verdict."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeVar

from platlab import Failure, NotSure

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

T = TypeVar("T")
U = TypeVar("U")

NO_ROOM = "The level has no clear place for this test. Leave some open space round a platform."


def need(value: T | None, why: str = NO_ROOM) -> T:
    """The value, unless it is None, False or empty."""
    if not value:
        raise NotSure(why)
    return value


def first_sure(experiment: Callable[[T], U], cases: Iterable[T]) -> U:
    """The first try that can be set up decides."""
    doubt = NotSure(NO_ROOM)
    for case in cases:
        try:
            return experiment(case)
        except NotSure as latest:
            doubt = latest
    raise doubt


def any_works(experiment: Callable[[T], U], cases: Iterable[T]) -> U:
    """One try that works is enough, since the others may have met a special tile."""
    setback: Exception = NotSure(NO_ROOM)
    for case in cases:
        try:
            return experiment(case)
        except (Failure, NotSure) as latest:
            if not isinstance(setback, Failure):
                setback = latest
    raise setback


def all_work(experiment: Callable[[T], U], cases: Iterable[T]) -> list[U]:
    """Every try that can be set up must work. To work in some and be missing in others is to be broken."""
    worked: list[U] = []
    setback: Exception = NotSure(NO_ROOM)
    for case in cases:
        try:
            worked.append(experiment(case))
        except (Failure, NotSure) as latest:
            if isinstance(latest, Failure) and not latest.is_missing:
                raise
            if not isinstance(setback, Failure):
                setback = latest
    if isinstance(setback, Failure):
        setback.is_missing = not worked
    elif worked:
        return worked
    raise setback


def once(find: Callable[[], T]) -> Callable[[], T]:
    """Works a thing out only once for each program, even if it cannot be found."""
    found: list[T] = []
    setbacks: list[Exception] = []

    def remembered() -> T:
        if not found and not setbacks:
            try:
                found.append(find())
            except (Failure, NotSure) as setback:
                setbacks.append(setback)
        if setbacks:
            raise setbacks[0]
        return found[0]

    return remembered
