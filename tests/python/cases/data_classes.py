from dataclasses import FrozenInstanceError, asdict, astuple, dataclass, field, fields, replace
from typing import ClassVar


@dataclass
class Coin:
    made: ClassVar[int] = 0
    x: int
    y: float = 2.5
    tags: list[str] = field(default_factory=list)
    worth: int = field(default=1, repr=False, compare=False)

    def __post_init__(self) -> None:
        Coin.made += 1


@dataclass
class Gem(Coin):
    y: float = 9
    shine: int = field(init=False, default=3)


@dataclass(frozen=True, order=True)
class Cell:
    row: int
    column: int


one, other = Coin(1), Coin(x=1, worth=5)
one.tags.append("gold")
print(one, other, one == other, other == Coin(1), one == 1, Coin.made, Coin.y, hasattr(Coin, "tags"))
print(Gem(4), [it.name for it in fields(Gem)], asdict(one), astuple(Cell(1, 2)), replace(one, y=0))
print(sorted([Cell(2, 1), Cell(1, 5)]), len({Cell(1, 1), Cell(1, 1)}), Cell(1, 2) >= Cell(1, 2))
for arguments, named in [((), {}), ((1, 2, 3, 4, 5), {}), ((1,), {"x": 2}), ((1,), {"z": 2})]:
    try:
        Coin(*arguments, **named)
    except TypeError as error:
        print(error)
try:
    Cell(1, 2).row = 3
except FrozenInstanceError as error:
    print(error)
try:
    hash(one)
except TypeError as error:
    print(error)
try:

    @dataclass
    class Bag:
        things: list[int] = []
except ValueError as error:
    print(error)
try:

    @dataclass
    class Late:
        x: int = 0
        y: int
except TypeError as error:
    print(error)


@dataclass
class Box:
    x: int
    y: int
    w: int
    h: int = 1


for given in (), (1,), (1, 2):
    try:
        Box(*given)
    except TypeError as error:
        print(error)
