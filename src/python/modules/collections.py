class deque:
    __hash__ = None
    _is_sequence = True

    def __init__(self, iterable=(), maxlen=None):
        if maxlen is not None and maxlen < 0:
            raise ValueError("maxlen must be non-negative")
        self._items = []
        self._changes = 0
        self.maxlen = maxlen
        self.extend(iterable)

    def _edit(self):
        self._changes += 1
        return self._items

    def append(self, item):
        items = self._edit()
        items.append(item)
        if self.maxlen is not None and len(items) > self.maxlen:
            del items[0]

    def appendleft(self, item):
        items = self._edit()
        items.insert(0, item)
        if self.maxlen is not None and len(items) > self.maxlen:
            items.pop()

    def extend(self, iterable):
        for item in list(iterable):
            self.append(item)

    def extendleft(self, iterable):
        for item in list(iterable):
            self.appendleft(item)

    def insert(self, index, item):
        if len(self._items) == self.maxlen:
            raise IndexError("deque already at its maximum size")
        self._edit().insert(index, item)

    def pop(self):
        if not self._items:
            raise IndexError("pop from an empty deque")
        return self._edit().pop()

    def popleft(self):
        if not self._items:
            raise IndexError("pop from an empty deque")
        return self._edit().pop(0)

    def remove(self, item):
        del self[self.index(item)]

    def index(self, item, *bounds):
        try:
            return self._items.index(item, *bounds)
        except ValueError:
            raise ValueError(f"{item!r} is not in deque") from None

    def count(self, item):
        return self._items.count(item)

    def clear(self):
        self._edit().clear()

    def reverse(self):
        self._edit().reverse()

    def rotate(self, n=1):
        items = self._edit()
        cut = -n % (len(items) or 1)
        items[:] = items[cut:] + items[:cut]

    def copy(self):
        return type(self)(self._items, self.maxlen)

    __copy__ = copy

    def _checked(self, index):
        if not isinstance(index, int):
            raise TypeError(f"sequence index must be integer, not '{type(index).__name__}'")
        if not -len(self._items) <= index < len(self._items):
            raise IndexError("deque index out of range")
        return index

    def __getitem__(self, index):
        return self._items[self._checked(index)]

    def __setitem__(self, index, item):
        self._items[self._checked(index)] = item

    def __delitem__(self, index):
        del self._edit()[self._checked(index)]

    def _walk(self, items, changes):
        for item in items:
            yield item
            if self._changes != changes:
                raise RuntimeError("deque mutated during iteration")

    def __iter__(self):
        return self._walk(self._items, self._changes)

    def __reversed__(self):
        return self._walk(reversed(self._items), self._changes)

    def __len__(self):
        return len(self._items)

    def __contains__(self, item):
        return item in self._items

    def __eq__(self, other):
        return self._items == other._items if isinstance(other, deque) else NotImplemented

    def __iadd__(self, other):
        self.extend(other)
        return self

    def __add__(self, other):
        if not isinstance(other, deque):
            raise TypeError(f'can only concatenate deque (not "{type(other).__name__}") to deque')
        return type(self)(self._items + other._items, self.maxlen)

    def __repr__(self):
        limit = "" if self.maxlen is None else f", maxlen={self.maxlen}"
        return f"{type(self).__name__}({self._items}{limit})"


class defaultdict(dict):
    def __init__(self, default_factory=None, /, *items, **named):
        if default_factory is not None and not callable(default_factory):
            raise TypeError("first argument must be callable or None")
        self.update(*items, **named)
        self.default_factory = default_factory

    def __missing__(self, key):
        if self.default_factory is None:
            raise KeyError(key)
        self[key] = value = self.default_factory()
        return value

    def copy(self):
        return type(self)(self.default_factory, self)

    def __or__(self, other):
        return type(self)(self.default_factory, dict(self) | other)

    def __repr__(self):
        return f"{type(self).__name__}({self.default_factory!r}, {dict(self)})"


class OrderedDict(dict):
    def move_to_end(self, key, last=True):
        self[key] = self.pop(key)
        if not last:
            for other in list(self)[:-1]:
                self.move_to_end(other)

    def popitem(self, last=True):
        if not self:
            raise KeyError("dictionary is empty")
        if last:
            return dict.popitem(self)
        key = next(iter(self))
        return key, self.pop(key)

    def copy(self):
        return type(self)(self)

    def __eq__(self, other):
        return dict(self) == other and (not isinstance(other, OrderedDict) or list(self) == list(other))

    def __repr__(self):
        return f"{type(self).__name__}({list(self.items()) or ''})"


class Counter(dict):
    def __init__(self, iterable=None, /, **named):
        self.update(iterable, **named)

    def __missing__(self, key):
        return 0

    def __delitem__(self, key):
        self.pop(key, None)

    def _add(self, sign, *sources):
        for source in sources:
            counts = source.items() if isinstance(source, dict) else [(key, 1) for key in source or ()]
            for key, count in counts:
                self[key] = self.get(key, 0) + sign * count

    def update(self, iterable=None, /, **named):
        self._add(1, iterable, named)

    def subtract(self, iterable=None, /, **named):
        self._add(-1, iterable, named)

    def most_common(self, n=None):
        return sorted(self.items(), key=lambda pair: pair[1], reverse=True)[:n]

    def elements(self):
        return (key for key, count in self.items() for _ in range(count))

    def total(self):
        return sum(self.values())

    def copy(self):
        return type(self)(self)

    def _combine(self, other, how):
        if not isinstance(other, Counter):
            return NotImplemented
        counts = {key: how(self[key], other[key]) for key in [*self, *other]}
        return Counter({key: count for key, count in counts.items() if count > 0})

    def __add__(self, other):
        return self._combine(other, lambda a, b: a + b)

    def __sub__(self, other):
        return self._combine(other, lambda a, b: a - b)

    def __or__(self, other):
        return self._combine(other, max)

    def __and__(self, other):
        return self._combine(other, min)

    def __eq__(self, other):
        if not isinstance(other, Counter):
            return dict(self) == other
        return all(self[key] == other[key] for key in [*self, *other])

    def __repr__(self):
        return f"{type(self).__name__}({dict(self.most_common()) or ''})"


class _NamedTuple(tuple):
    def __new__(cls, /, *values, **named):
        fields = cls._fields
        if len(values) == len(fields) and not named:
            return tuple.__new__(cls, values)
        call = f"{cls.__name__}.__new__()"
        if len(values) > len(fields):
            most = len(fields) + 1
            takes = f"from {most - len(cls._field_defaults)} to {most}" if cls._field_defaults else most
            raise TypeError(f"{call} takes {takes} positional arguments but {len(values) + 1} were given")
        for name in named:
            if name not in fields:
                raise TypeError(f"{call} got an unexpected keyword argument '{name}'")
            if name in fields[: len(values)]:
                raise TypeError(f"{call} got multiple values for argument '{name}'")
        given = {**cls._field_defaults, **dict(zip(fields, values)), **named}
        _require(call, [name for name in fields if name not in given])
        return tuple.__new__(cls, [given[name] for name in fields])

    @classmethod
    def _make(cls, iterable):
        return cls(*iterable)

    def _asdict(self):
        return dict(zip(self._fields, self))

    def _replace(self, /, **changes):
        return type(self)(**{**self._asdict(), **changes})

    def __repr__(self):
        fields = ", ".join(f"{name}={value!r}" for name, value in zip(self._fields, self))
        return f"{type(self).__name__}({fields})"


def _refuse_to_set(owner, value):
    raise AttributeError("can't set attribute")


def namedtuple(typename, field_names, *, defaults=None, rename=False, module=None):
    if rename or module:
        _unsupported("namedtuple with rename or module")
    if isinstance(field_names, str):
        field_names = field_names.replace(",", " ").split()
    fields = tuple(field_names)
    for name in (typename, *fields):
        if not name.isidentifier():
            raise ValueError(f"Type names and field names must be valid identifiers: {name!r}")
    defaults = tuple(defaults or ())
    body = {name: property(lambda self, at=at: self[at], _refuse_to_set) for at, name in enumerate(fields)}
    body["_fields"] = body["__match_args__"] = fields
    body["_field_defaults"] = dict(zip(fields[len(fields) - len(defaults) :], defaults))
    return type(typename, (_NamedTuple,), body)
