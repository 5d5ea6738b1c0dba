from _platlab import shallow_copy as _shallow_copy


def copy(x):
    if hasattr(type(x), "__copy__"):
        return x.__copy__()
    return _shallow_copy(x)


def deepcopy(x, memo=None):
    if x is None or type(x) in (int, float, bool, str):
        return x
    memo = {} if memo is None else memo
    if id(x) in memo:
        return memo[id(x)]
    if hasattr(type(x), "__deepcopy__"):
        twin = x.__deepcopy__(memo)
    elif isinstance(x, (tuple, set, frozenset)):
        items = [deepcopy(item, memo) for item in x]
        twin = getattr(x, "_make", type(x))(items)
    else:
        twin = memo[id(x)] = _shallow_copy(x)
        if twin is not x:
            _copy_contents(twin, memo)
    memo[id(x)] = twin
    return twin


def _copy_contents(twin, memo):
    if isinstance(twin, list):
        twin[:] = [deepcopy(item, memo) for item in twin]
    elif isinstance(twin, dict):
        entries = [(deepcopy(key, memo), deepcopy(value, memo)) for key, value in twin.items()]
        twin.clear()
        dict.update(twin, entries)
    if type(twin) not in (list, dict):
        for name, value in list(vars(twin).items()):
            object.__setattr__(twin, name, deepcopy(value, memo))
