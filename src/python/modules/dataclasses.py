"""dataclasses. The compiler lists a class's annotated names in __annotated__."""

from copy import deepcopy as _deepcopy

from _platlab import unsupported as _unsupported

MISSING = object()


class FrozenInstanceError(AttributeError):
    pass


class Field:
    def __init__(self, *, default=MISSING, default_factory=MISSING, init=True, repr=True, compare=True, **others):
        if others:
            _unsupported(f"a dataclass field with {', '.join(others)}")
        self.name = None
        self.default = default
        self.default_factory = default_factory
        self.init = init
        self.repr = repr
        self.compare = compare

    def _has_default(self):
        return self.default is not MISSING or self.default_factory is not MISSING


field = Field


def fields(thing):
    if not is_dataclass(thing):
        raise TypeError("must be called with a dataclass type or instance")
    return tuple(thing.__dataclass_fields__.values())


def is_dataclass(thing):
    return hasattr(thing, "__dataclass_fields__")


def _own_field(cls, name):
    given = getattr(cls, name, MISSING)
    own = given if isinstance(given, Field) else Field(default=given)
    own.name = name
    if isinstance(own.default, (list, dict, set)):
        raise ValueError(f"mutable default {type(own.default)} for field {name} is not allowed: use default_factory")
    if own.default is not MISSING:
        setattr(cls, name, own.default)
    elif own is given:
        delattr(cls, name)
    return own


def _initialiser(cls, is_frozen):
    asked = [it for it in fields(cls) if it.init]
    for before, after in zip(asked, asked[1:]):
        if before._has_default() and not after._has_default():
            raise TypeError(f"non-default argument {after.name!r} follows default argument")
    names = [it.name for it in asked]
    call = f"{cls.__qualname__}.__init__()"
    put = object.__setattr__ if is_frozen else setattr

    def __init__(self, *values, **named):
        if len(values) > len(names):
            least = sum(not it._has_default() for it in asked) + 1
            count = least if least > len(names) else f"from {least} to {len(names) + 1}"
            raise TypeError(f"{call} takes {count} positional arguments but {len(values) + 1} were given")
        given = dict(zip(names, values))
        for name, value in named.items():
            if name in given:
                raise TypeError(f"{call} got multiple values for argument {name!r}")
            if name not in names:
                raise TypeError(f"{call} got an unexpected keyword argument {name!r}")
            given[name] = value
        _require(call, [it.name for it in asked if it.name not in given and not it._has_default()])
        for it in fields(cls):
            if it.name in given:
                put(self, it.name, given[it.name])
            elif it._has_default():
                put(self, it.name, it.default_factory() if it.default is MISSING else it.default)
        if hasattr(self, "__post_init__"):
            self.__post_init__()

    return __init__


def _compared(thing):
    return tuple(getattr(thing, it.name) for it in fields(thing) if it.compare)


def _comparison(holds):
    return lambda self, other: holds(_compared(self), _compared(other)) if type(other) is type(self) else NotImplemented


def _repr(self):
    parts = [f"{it.name}={getattr(self, it.name)!r}" for it in fields(self) if it.repr]
    return f"{type(self).__qualname__}({', '.join(parts)})"


def _refuse_to_assign(self, name, value):
    raise FrozenInstanceError(f"cannot assign to field {name!r}")


def dataclass(cls=None, /, *, init=True, repr=True, eq=True, order=False, frozen=False, **others):
    if others:
        _unsupported(f"a dataclass with {', '.join(others)}")

    def decorate(cls):
        own = dict(vars(cls))
        inherited = {}
        for base in reversed(cls.__mro__[1:]):
            inherited.update(getattr(base, "__dataclass_fields__", {}))
        cls.__dataclass_fields__ = {**inherited, **{it: _own_field(cls, it) for it in own.get("__annotated__", ())}}
        methods = {"__match_args__": tuple(it.name for it in fields(cls) if it.init)}
        if init:
            methods["__init__"] = _initialiser(cls, frozen)
        if repr:
            methods["__repr__"] = _repr
        if eq:
            methods["__eq__"] = _comparison(lambda a, b: a == b)
            methods["__hash__"] = (lambda self: hash(_compared(self))) if frozen else None
        if order:
            methods["__lt__"] = _comparison(lambda a, b: a < b)
            methods["__le__"] = _comparison(lambda a, b: a <= b)
            methods["__gt__"] = _comparison(lambda a, b: a > b)
            methods["__ge__"] = _comparison(lambda a, b: a >= b)
        for name, method in methods.items():
            if own.get(name) is None:
                setattr(cls, name, method)
        # The interpreter looks for __setattr__ only as a class is made.
        return type(cls.__name__, (cls,), {"__setattr__": _refuse_to_assign}) if frozen else cls

    return decorate if cls is None else decorate(cls)


def _plain(thing, make):
    if is_dataclass(thing):
        return make([(it.name, _plain(getattr(thing, it.name), make)) for it in fields(thing)])
    if type(thing) in (list, tuple):
        return type(thing)(_plain(it, make) for it in thing)
    if type(thing) is dict:
        return {key: _plain(it, make) for key, it in thing.items()}
    return _deepcopy(thing)


def asdict(thing):
    return _plain(thing, dict)


def astuple(thing):
    return _plain(thing, lambda pairs: tuple(it for _, it in pairs))


def replace(thing, /, **changes):
    kept = {it.name: getattr(thing, it.name) for it in fields(thing) if it.init}
    return type(thing)(**{**kept, **changes})
