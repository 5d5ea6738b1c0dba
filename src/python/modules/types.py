class SimpleNamespace:
    __hash__ = None

    def __init__(self, /, **attributes):
        for name, value in attributes.items():
            setattr(self, name, value)

    def __eq__(self, other):
        if not isinstance(other, SimpleNamespace):
            return NotImplemented
        return dict(vars(self).items()) == dict(vars(other).items())

    def __repr__(self):
        kind = "namespace" if type(self) is SimpleNamespace else type(self).__name__
        return f"{kind}({', '.join([f'{name}={value!r}' for name, value in vars(self).items()])})"
