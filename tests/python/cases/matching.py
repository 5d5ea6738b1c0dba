from collections import defaultdict, deque, namedtuple
from dataclasses import dataclass
from enum import Enum


class Mood(Enum):
    CALM = 1
    CROSS = 2


@dataclass
class Point:
    x: int
    y: int = 0


class Plain:
    size = 3


Pair = namedtuple("Pair", "left right")


def describe(thing):
    match thing:
        case None | True:
            return "singleton"
        case 1 | -2 | 2.5 | "a" "b" as literal:
            return "literal", literal
        case Mood.CALM:
            return "calm"
        case Pair(left, right=0):
            return "pair", left
        case []:
            return "empty"
        case [[x, y], *_] | [x, {"y": y}]:
            return "nested", x, y
        case (first, *middle, last) if first == last:
            return "ends", first, middle
        case [*_, last]:
            return "last", last
        case {"kind": "coin", "value": int(value) | float(value), **rest}:
            return "coin", value, rest
        case {}:
            return "mapping", len(thing)
        case Point(0, y) | Point(y, y=0):
            return "axis", y
        case Plain(missing=_):
            return "never"
        case Plain(size=size) if size > 2:
            return "plain", size
        case str() | bool():
            return "text or truth"
        case other:
            return "other", other


things = [None, True, False, 1, 1.0, -2, 2.5, "ab", "abc", Mood.CALM, Mood.CROSS, Pair(4, 0), Pair(4, 4), (), []]
things += [[(1, 2), 3], (5, {"y": 6}), [7, 8, 9, 7], [7], range(4), deque([1, 2]), {1, 2}, Plain()]
things += [{"kind": "coin", "value": 2.0, "x": 1}, {"kind": "coin", "value": "2"}, defaultdict(int, a=1, b=2)]
for thing in things + [Point(0, 5), Point(6), Point(1, 1)]:
    print(describe(thing))

# A pattern that fails sets nothing, and one whose guard fails sets its names.
a = b = "unset"
match 1, 2:
    case a, 3:
        pass
    case b, _ if b > 1:
        pass
print(a, b)


def scopes():
    global seen
    kept = 0

    def inner():
        nonlocal kept
        match [1, 2, 3]:
            case [kept, *own]:
                return lambda: own

    match inner()():
        case seen:
            return kept


print(scopes(), seen)


class Holder:
    match {"n": 2}:
        case {"n": n}:
            double = n * 2


def counted():
    for number in range(9):
        match number % 3, number:
            case 0, _:
                continue
            case _, 7:
                break
            case _, n:
                match n:
                    case 1:
                        yield "one"
                    case _:
                        yield n


print(Holder.n, Holder.double, list(counted()))


class Keys:
    A = B = "k"


for attempt in range(6):
    try:
        match attempt, [Point(1), Plain(), Point(1), 3, {"k": 1, "j": 2}, 1][attempt]:
            case 0, Point(_, _, _):
                pass
            case 1, Plain(_):
                pass
            case 2, Point(_, x=_):
                pass
            case 3, int(_, _):
                pass
            case 4, {Keys.A: _, Keys.B: _}:
                pass
            case 5, describe():
                pass
    except (TypeError, ValueError) as error:
        print(type(error).__name__, error)

match 1:
    case 0:
        pass
    case Mood.SAD:
        pass
