_END = object()


def count(start=0, step=1):
    while True:
        yield start
        start = start + step


def cycle(iterable):
    # The items are read once, so later changes to a list are not seen.
    def rounds(items):
        seen = []
        for item in items:
            seen.append(item)
            yield item
        while seen:
            yield from seen

    return rounds(iter(iterable))


def repeat(object, times=None):
    for _ in count() if times is None else range(times):
        yield object


def _flatten(iterables):
    for iterable in iterables:
        yield from iterable


def chain(*iterables):
    return _flatten(iterables)


chain.from_iterable = _flatten


def islice(iterable, *bounds):
    part = slice(*bounds)
    if part.stop is not None and not (isinstance(part.stop, int) and part.stop >= 0):
        raise ValueError("Stop argument for islice() must be None or an integer: 0 <= x <= sys.maxsize.")
    start = part.start or 0
    step = part.step or 1
    places = count() if part.stop is None else range(part.stop)
    return (item for place, item in zip(places, iterable) if place >= start and (place - start) % step == 0)


def _extended(rows, pool):
    for row in rows:
        for item in pool:
            yield (*row, item)


def product(*iterables, repeat=1):
    rows = iter([()])
    for pool in [tuple(iterable) for iterable in iterables] * repeat:
        rows = _extended(rows, pool)
    return rows


def _picks(pool, size, left_after):
    """Every way to pick `size` items, where `left_after` says what each pick leaves for the next."""
    if size == 0:
        yield ()
        return
    for place, item in enumerate(pool):
        for rest in _picks(left_after(pool, place), size - 1, left_after):
            yield (item, *rest)


def permutations(iterable, r=None):
    pool = tuple(iterable)
    return _picks(pool, len(pool) if r is None else r, lambda pool, place: pool[:place] + pool[place + 1 :])


def combinations(iterable, r):
    return _picks(tuple(iterable), r, lambda pool, place: pool[place + 1 :])


def combinations_with_replacement(iterable, r):
    return _picks(tuple(iterable), r, lambda pool, place: pool[place:])


def accumulate(iterable, func=None, *, initial=None):
    items = iter(iterable)
    total = next(items, _END) if initial is None else initial
    if total is not _END:
        yield total
        for item in items:
            total = total + item if func is None else func(total, item)
            yield total


def pairwise(iterable):
    before = _END
    for item in iterable:
        if before is not _END:
            yield before, item
        before = item


def zip_longest(*iterables, fillvalue=None):
    sources = [iter(iterable) for iterable in iterables]
    while True:
        row = [next(source, _END) for source in sources]
        if all(item is _END for item in row):
            return
        yield tuple(fillvalue if item is _END else item for item in row)


def groupby(iterable, key=None):
    keyed = ((item if key is None else key(item), item) for item in iterable)
    ahead = next(keyed, None)
    groups = 0

    def run(group, wanted):
        nonlocal ahead
        while group == groups and ahead and ahead[0] == wanted:
            yield ahead[1]
            ahead = next(keyed, None)

    while ahead:
        wanted = ahead[0]
        yield wanted, run(groups, wanted)
        groups += 1
        while ahead and ahead[0] == wanted:
            ahead = next(keyed, None)


def starmap(function, iterable):
    return (function(*arguments) for arguments in iterable)


def compress(data, selectors):
    return (item for item, wanted in zip(data, selectors) if wanted)


def filterfalse(predicate, iterable):
    return (item for item in iterable if not (predicate or bool)(item))


def takewhile(predicate, iterable):
    for item in iterable:
        if not predicate(item):
            return
        yield item


def dropwhile(predicate, iterable):
    dropping = True
    for item in iterable:
        dropping = dropping and predicate(item)
        if not dropping:
            yield item
