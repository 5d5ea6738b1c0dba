def abstractmethod(function):
    function.__isabstractmethod__ = True
    return function


def _is_abstract(attribute):
    function = attribute.fget if isinstance(attribute, property) else attribute
    return type(function).__name__ == "function" and hasattr(function, "__isabstractmethod__")


class ABC:
    __abstractmethods__ = frozenset()

    def __init_subclass__(cls):
        names = {name for ancestor in cls.__mro__[:-1] for name in vars(ancestor)}
        cls.__abstractmethods__ = frozenset(name for name in names if _is_abstract(getattr(cls, name)))

    def __new__(cls, *args, **named):
        if missing := cls.__abstractmethods__:
            methods = ("method " if len(missing) == 1 else "methods ") + ", ".join(sorted(missing))
            raise TypeError(f"Can't instantiate abstract class {cls.__name__} with abstract {methods}")
        return object.__new__(cls)
