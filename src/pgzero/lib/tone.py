"""pgzero.tone."""

from _sound import Sound

_SEMITONES_FROM_A = {"C": -9, "D": -7, "E": -5, "F": -4, "G": -2, "A": 0, "B": 2}
_ACCIDENTALS = {"": 0, "b": -1, "#": 1}


class InvalidNote(Exception):
    pass


def _hertz(name):
    if (
        len(name) < 2
        or name[0] not in _SEMITONES_FROM_A
        or name[1:-1] not in _ACCIDENTALS
        or name[-1] not in "012345678"
    ):
        raise InvalidNote(f"{name} is not a valid note.")
    return 440 * 2 ** (int(name[-1]) - 4 + (_SEMITONES_FROM_A[name[0]] + _ACCIDENTALS[name[1:-1]]) / 12)


def create(pitch, duration):
    hertz = _hertz(pitch) if isinstance(pitch, str) else pitch
    samples = int(duration * 22050)
    if not samples:
        raise InvalidNote("Note has zero duration")
    return Sound((hertz, samples))


def play(pitch, duration):
    if duration > 4:
        raise InvalidNote(f"Note duration {duration}s is too long: notes may be at most 4s long")
    create(pitch, duration).play()
