"""pgzero.tone, in silence."""

from pgzero.loaders import Sound


class InvalidNote(Exception):
    pass


def _is_note(name):
    return len(name) > 1 and name[0] in "ABCDEFG" and name[1:-1] in ("", "b", "#") and name[-1] in "012345678"


def create(pitch, duration):
    if isinstance(pitch, str) and not _is_note(pitch):
        raise InvalidNote(f"{pitch} is not a valid note.")
    if not int(duration * 22050):
        raise InvalidNote("Note has zero duration")
    return Sound(f"tone {pitch}")


def play(pitch, duration):
    if duration > 4:
        raise InvalidNote(f"Note duration {duration}s is too long: notes may be at most 4s long")
    create(pitch, duration).play()
