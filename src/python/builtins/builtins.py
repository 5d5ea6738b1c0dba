# The built-ins that call a program's own code. As Python, they can be paused like any other.

Ellipsis = ...


def any(iterable, /):
    for item in iterable:
        if item:
            return True
    return False


def all(iterable, /):
    for item in iterable:
        if not item:
            return False
    return True


def sorted(iterable, /, *, key=None, reverse=False):
    items = list(iterable)
    items.sort(key=key, reverse=reverse)
    return items


def map(function, first, /, *others):
    def map(rows):
        for row in rows:
            yield function(*row)

    return map(zip(first, *others))


def filter(function, iterable, /):
    def filter(items):
        for item in items:
            if item if function is None else function(item):
                yield item

    return filter(iter(iterable))


def vars(owner=None, /):
    if owner is None:
        _unsupported("vars() with no argument")
    if not hasattr(owner, "__dict__"):
        raise TypeError("vars() argument must have __dict__ attribute")
    return owner.__dict__


def exit(code=None):
    raise SystemExit(code)


quit = exit


def open(file, mode="r", buffering=-1, encoding=None, errors=None, newline=None):
    import _files

    return _files.open_text(file, mode, encoding, newline)


# The host reads these two.
_replies = 0
_question = None


def input(prompt="", /):
    global _replies, _question
    _question = str(prompt)
    print(_question, end="")
    text, is_typed = _reply(_replies)
    _replies, _question = _replies + 1, None
    if text is None:
        raise EOFError("EOF when reading a line")
    if is_typed:
        print(text)
    return text


class _Lacking:
    """What an unused import gives when platlab lacks it, in case another file reaches it after all."""

    def __init__(self, what):
        self._what = what

    def __call__(self, *args, **kwargs):
        _unsupported(self._what)

    __getattr__ = __getitem__ = __bool__ = __eq__ = __repr__ = __call__


class _Namespace:
    """What `__dict__` and `globals()` give: the owner's attributes, seen as a dict."""

    def __init__(self, owner):
        self._owner = owner

    def keys(self):
        return self.copy().keys()

    def values(self):
        return self.copy().values()

    def items(self):
        return self.copy().items()

    def copy(self):
        return {name: object.__getattribute__(self._owner, name) for name in _own_names(self._owner)}

    def get(self, name, default=None):
        return self[name] if name in self else default

    def update(self, other=(), /, **named):
        for name, value in dict(other, **named).items():
            self[name] = value

    def __getitem__(self, name):
        if name not in self:
            raise KeyError(name)
        return object.__getattribute__(self._owner, name)

    def __setitem__(self, name, value):
        object.__setattr__(self._owner, name, value)

    def __contains__(self, name):
        return _owns(self._owner, name)

    def __iter__(self):
        return iter(_own_names(self._owner))

    def __len__(self):
        return len(_own_names(self._owner))

    def __eq__(self, other):
        return self.copy() == other

    def __repr__(self):
        return repr(self.copy())

    def __getattr__(self, name):
        _unsupported(f"__dict__.{name}")


# What follows is called by the compiler's code and by the built-ins written in Rust.


def _drained(function, position, /, *args, **named):
    args = [*args]
    args[position] = [item for item in args[position]]
    return function(*args, **named)


def _construct(cls, /, *args, **named):
    instance = cls.__new__(cls, *args, **named)
    if isinstance(instance, cls):
        type(instance).__init__(instance, *args, **named)
    return instance


def _sort_by(items, key, reverse):
    _sort_by_keys(items, [key(item) for item in items], reverse)


def _extreme_by(items, key, least):
    best = items[0]
    best_key = key(best)
    for item in items[1:]:
        item_key = key(item)
        if item_key < best_key if least else item_key > best_key:
            best, best_key = item, item_key
    return best


def _by_next(iterator):
    while True:
        try:
            item = iterator.__next__()
        except StopIteration:
            return
        yield item


def _by_index(sequence):
    index = 0
    while True:
        try:
            item = sequence[index]
        except (IndexError, StopIteration):
            return
        yield item
        index += 1


def _next_of_generator(generator, *default):
    for item in generator:
        return item
    return default[0] if default else _stop_iteration(generator)


def _next_of_object(iterator, *default):
    try:
        return iterator.__next__()
    except StopIteration:
        if default:
            return default[0]
        raise


def _enter(manager):
    kind = type(manager)
    if not hasattr(kind, "__enter__") or not hasattr(kind, "__exit__"):
        raise TypeError(f"'{kind.__name__}' object does not support the context manager protocol")
    return manager.__exit__, manager.__enter__()


def _exit_with(leave, exception):
    return leave(type(exception), exception, None)


def _caused_by(exception, cause):
    if isinstance(exception, type):
        exception = exception()
    if isinstance(exception, BaseException):
        exception.__cause__ = cause
    return exception


def _require(call, missing):
    """For a function that a library makes, whose arguments it binds itself."""
    if missing:
        *others, last = [repr(name) for name in missing]
        names = ", ".join(others) + ["", " and ", ", and "][min(len(others), 2)] + last
        raise TypeError(f"{call} missing {len(missing)} required positional argument{'s' if others else ''}: {names}")


def _print_to(file, text):
    file.write(text)
