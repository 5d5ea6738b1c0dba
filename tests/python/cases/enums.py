from enum import Enum, IntEnum, auto


class State(Enum):
    MENU = auto()
    PLAY = auto()
    OVER = 10
    END = 10

    def following(self):
        return State.PLAY if self is State.MENU else State.OVER


class Direction(Enum):
    LEFT = (-1, 0)
    RIGHT = (1, 0)

    def __init__(self, dx, dy):
        self.dx = dx


class Level(IntEnum):
    EASY = 1
    HARD = 2


print(State.MENU, [State.END], State(2), State["PLAY"].value, State.MENU.following().name, State)
print(list(State), len(State), State.MENU in State, State.MENU == 1, {State.MENU: 1}, f"{State.PLAY}")
print(Direction.LEFT.dx, Direction((1, 0)), isinstance(Direction.LEFT, Direction))
print(Level.HARD, [Level.HARD], Level.HARD + 1, Level.EASY < Level.HARD, "abc"[Level.EASY], Level(1) == 1)
print(list(Enum("Colour", "RED GREEN")))
for attempt in (lambda: State(5), lambda: State["x"], lambda: State.PAUSE, lambda: State.MENU < State.PLAY):
    try:
        attempt()
    except Exception as error:
        print(repr(error))
