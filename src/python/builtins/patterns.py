# How `match` takes a value apart. Each gives the parts for the inner patterns, True if there are none, or False.


def _match_sequence(subject, count, star, keeps_rest):
    if not isinstance(subject, (list, tuple, range)) and not hasattr(type(subject), "_is_sequence"):
        return False
    size = len(subject)
    if star is None:
        return size == count and (list(subject) or True)
    after = size - (count - star - 1)
    if after < star:
        return False
    rest = [subject[index] for index in range(star, after)] if keeps_rest else None
    return [subject[index] for index in range(star)] + [rest] + [subject[index] for index in range(after, size)]


def _match_mapping(subject, keys, keeps_rest):
    if not isinstance(subject, dict) or len(subject) < len(keys):
        return False
    found = {}
    for key in keys:
        if key in found:
            raise ValueError(f"mapping pattern checks duplicate key ({key!r})")
        if key not in subject:
            return False
        found[key] = subject.get(key)
    rest = [{key: value for key, value in subject.items() if key not in found}] if keeps_rest else []
    return [*found.values(), *rest] or True


def _match_class(subject, cls, positional, keywords):
    if not isinstance(cls, type):
        raise TypeError("called match pattern must be a type")
    if not isinstance(subject, cls):
        return False
    names = getattr(cls, "__match_args__", None) if positional else ()
    parts = []
    if names is None:
        names = ()
        if issubclass(cls, (int, float, str, list, tuple, dict, set, frozenset)):
            parts.append(subject)
    if type(names) is not tuple:
        raise TypeError(f"{cls.__name__}.__match_args__ must be a tuple (got {type(names).__name__})")
    allowed = len(names) + len(parts)
    if positional > allowed:
        noun = "sub-pattern" if allowed == 1 else "sub-patterns"
        raise TypeError(f"{cls.__name__}() accepts {allowed} positional {noun} ({positional} given)")
    names = names[:positional] + keywords
    for index, name in enumerate(names):
        if name in names[:index]:
            raise TypeError(f"{cls.__name__}() got multiple sub-patterns for attribute {name!r}")
        try:
            parts.append(getattr(subject, name))
        except AttributeError:
            return False
    return parts or True
