class Branch:
    __slots__ = ("twigs",)

    def __init__(self, depth):
        self.twigs = [Branch(depth - 1)] if depth else []

    def size(self):
        return 1 + sum(twig.size() for twig in self.twigs)

    @property
    def height(self):
        return self.height


def descend(depth):
    if depth:
        yield from descend(depth - 1)
    yield depth


tree = Branch(300)
print(tree.size(), sum(descend(400)))
try:
    tree.leaves = 0
except AttributeError as error:
    print(error)
tree.height
