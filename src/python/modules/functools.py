class partial:
    def __init__(self, func, /, *args, **keywords):
        if not callable(func):
            raise TypeError("the first argument must be callable")
        self.func = func
        self.args = args
        self.keywords = keywords

    def __call__(self, /, *args, **keywords):
        return self.func(*self.args, *args, **{**self.keywords, **keywords})


def reduce(function, iterable, *initial):
    items = [*initial, *iterable]
    if not items:
        raise TypeError("reduce() of empty iterable with no initial value")
    result = items[0]
    for item in items[1:]:
        result = function(result, item)
    return result


def wraps(wrapped):
    def rename(wrapper):
        for name in ("__name__", "__qualname__", "__doc__"):
            if hasattr(wrapped, name):
                setattr(wrapper, name, getattr(wrapped, name))
        wrapper.__wrapped__ = wrapped
        return wrapper

    return rename


def lru_cache(maxsize=128, typed=False):
    if callable(maxsize):
        return lru_cache()(maxsize)

    def decorate(function):
        results = {}

        @wraps(function)
        def remembering(*args, **named):
            key = (args, tuple(named.items()), typed and tuple(map(type, args)))
            if key not in results:
                result = results[key] = function(*args, **named)
            elif maxsize is None:
                return results[key]
            else:
                result = results[key] = results.pop(key)
            if maxsize is not None and len(results) > maxsize:
                del results[next(iter(results))]
            return result

        remembering.cache_clear = results.clear
        return remembering

    return decorate


def cache(function):
    return lru_cache(None)(function)


def cmp_to_key(mycmp):
    class Key:
        def __init__(self, value):
            self.value = value

        def __lt__(self, other):
            return mycmp(self.value, other.value) < 0

    return Key
