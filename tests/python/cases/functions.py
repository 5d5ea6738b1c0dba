def move(x, y=2, *rest, scale=1, **options):
    return x, y, rest, scale, options


print(move(1), move(1, 3, 4, 5, scale=2, fast=True), move(y=1, x=0))
print(move(*[1, 2, 3], **{"scale": 9, "z": 0}))


def remembers(item, items=[]):
    items.append(item)
    return items


print(remembers(1), remembers(2))


def plain(a, b, /, c, *, d):
    """Has a docstring."""


print(plain(1, 2, 3, d=4), plain.__name__, plain.__doc__)
for call in (
    lambda: move(),
    lambda: move(1, x=1),
    lambda: remembers(1, 2, 3),
    lambda: remembers(1, colour=2),
    lambda: plain(),
    lambda: plain(1, 2, 3),
    lambda: (lambda: 0)(1),
):
    try:
        call()
    except TypeError as error:
        print(error)


def factorial(n: int) -> int:
    return 1 if n < 2 else n * factorial(n - 1)


print(factorial(25))
print(factorial.__get__(4)(), factorial.__get__(None, int)(3))
