"""Type hints change nothing while a program runs, so one object stands for them all."""


class _Hint:
    def __getitem__(self, parts):
        return self

    __or__ = __ror__ = __getitem__


TYPE_CHECKING = False
Any = Callable = ClassVar = Final = Literal = NoReturn = Optional = Self = Type = Union = _Hint()
DefaultDict = Deque = Dict = FrozenSet = List = Set = Tuple = Any
Generator = Iterable = Iterator = Mapping = Sequence = Any


def TypeVar(name, *constraints, **bounds):
    return Any


def cast(typ, val):
    return val
