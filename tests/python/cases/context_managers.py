class Guard:
    def __init__(self, name, swallow=False):
        self.name, self.swallow = name, swallow

    def __enter__(self):
        print("enter", self.name)
        return self.name

    def __exit__(self, kind, error, trace):
        print("exit", self.name, kind, error)
        return self.swallow


def early():
    with Guard("early") as name:
        return name


with Guard("outer", True), Guard("inner") as inner:
    raise KeyError(inner)
print(early())
with 5:
    pass
