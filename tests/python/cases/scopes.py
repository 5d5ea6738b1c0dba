score = 0


def gain():
    global score, fresh
    score += 10
    fresh = True


def counter():
    count = 0

    def step(by=1):
        nonlocal count
        count += by
        return count

    return step


gain()
first, second = counter(), counter()
print(score, fresh, first(), first(5), second())
print([f() for f in [lambda: i for i in range(3)]], [f() for f in [lambda i=i: i for i in range(3)]])
i = "kept"
print([i for i in range(2)], i, [last := n * 2 for n in range(3)], last)
del fresh
try:
    fresh
except NameError as error:
    print(error)


def forgets_global():
    score += 1


forgets_global()
