"""CPython builds these with a metaclass. Here `__class_len__` and its like stand in for one."""


class auto:
    pass


def _already_made(self, *value):
    pass


class Enum:
    def __init_subclass__(cls):
        if "__new__" in vars(cls) or "_generate_next_value_" in vars(cls):
            _unsupported("an Enum that makes its own members")
        cls.__members__ = {}
        cls._in_order = []
        for name, value in list(vars(cls).items()):
            is_method = type(value).__name__ in ("function", "property", "classmethod", "staticmethod")
            if not is_method and not name.startswith("_"):
                cls._add_member(name, value)
        if cls._in_order:
            # Calling the class now finds a member, which must not be set up again.
            cls.__init__ = _already_made

    @classmethod
    def _add_member(cls, name, value):
        if isinstance(value, auto):
            value = max([member.value for member in cls._in_order], default=0) + 1
        member = cls._with_value(value)
        if member is None:
            member = object.__new__(cls, value)
            vars(member).update(name=name, _name_=name, value=value, _value_=value)
            member.__init__(*(value if isinstance(value, tuple) else (value,)))
            cls._in_order.append(member)
        cls.__members__[name] = member
        setattr(cls, name, member)

    @classmethod
    def _with_value(cls, value):
        for member in cls._in_order:
            if member is value or member.value == value:
                return member
        return None

    __init__ = _already_made

    def __new__(cls, value, names=None):
        if names is not None:
            names = names.replace(",", " ").split() if isinstance(names, str) else names
            pairs = names.items() if isinstance(names, dict) else names
            return type(value, (cls,), dict((pair, auto()) if isinstance(pair, str) else pair for pair in pairs))
        member = cls._with_value(value)
        if member is None:
            raise ValueError(f"{value!r} is not a valid {cls.__qualname__}")
        return member

    def __class_iter__(cls):
        return iter(cls._in_order)

    def __class_reversed__(cls):
        return reversed(cls._in_order)

    def __class_len__(cls):
        return len(cls._in_order)

    def __class_bool__(cls):
        return True

    def __class_getitem__(cls, name):
        return cls.__members__[name]

    def __class_getattr__(cls, name):
        raise AttributeError(name)

    def __class_contains__(cls, member):
        if not isinstance(member, Enum):
            raise TypeError(f"unsupported operand type(s) for 'in': '{type(member).__name__}' and 'EnumType'")
        return isinstance(member, cls)

    def __class_repr__(cls):
        return f"<enum '{cls.__name__}'>"

    def __setattr__(self, name, value):
        if name in ("name", "value"):
            raise AttributeError(f"<enum 'Enum'> cannot set attribute '{name}'")
        if name == "_value_":
            _unsupported("an Enum that sets _value_")
        object.__setattr__(self, name, value)

    def __repr__(self):
        return f"<{type(self).__name__}.{self.name}: {self.value!r}>"

    def __str__(self):
        return f"{type(self).__name__}.{self.name}"

    def __format__(self, spec):
        return format(str(self), spec)

    def __copy__(self, memo=None):
        return self

    __deepcopy__ = __copy__


class IntEnum(int, Enum):
    def __str__(self):
        return str(self.value)

    def __format__(self, spec):
        return format(self.value, spec)


def unique(enumeration):
    members = enumeration.__members__.items()
    if repeats := [f"{name} -> {member.name}" for name, member in members if name != member.name]:
        raise ValueError(f"duplicate values found in {enumeration!r}: {', '.join(repeats)}")
    return enumeration
