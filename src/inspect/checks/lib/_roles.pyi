"""Written in roles.rs. Each box is where the thing is as play begins."""

from _box import Box

class Thing:
    box: Box
    is_actor: bool
    is_still: bool
    # How far it goes across by itself in a frame.
    pace: float

window: Box
has_player: bool
is_seen: bool
# His picture's box may not be the one that collides.
is_indirect: bool
sizes_are_guessed: bool
body: Box
start: Box
left_key: str
right_key: str
spare_keys: list[str]
tiles: list[Thing]
ledges: list[Box]
skeletons: list[Thing]
hazards: list[Thing]

def is_clear(room: Box) -> bool: ...
def is_clear_of_ledges(room: Box) -> bool: ...
def ledge_under(box: Box, slack: float) -> Box | None: ...
def count_lost(things: list[Thing]) -> int: ...
def has_camera() -> bool: ...
