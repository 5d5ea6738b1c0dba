def countdown(n):
    try:
        while n:
            jump = yield n
            n -= jump or 1
        return "done"
    finally:
        print("cleaned")


def twice():
    result = yield from countdown(2)
    yield result
    yield from "ab"


print(list(twice()))
timer = countdown(9)
print(next(timer), timer.send(5), next(timer))
timer.close()
print(next(timer, "empty"))
squares = (n * n for n in range(4))
print(sum(squares), sum(squares), any(n > 2 for n in range(10**9)))
print({n: n % 2 for n in range(3)}, {n % 3 for n in range(9)}, [(a, b) for a in range(3) for b in range(a) if a + b])


class Ticks:
    left = 2

    def __iter__(self):
        return self

    def __next__(self):
        self.left -= 1
        if self.left < 0:
            raise StopIteration
        return self.left


print(list(Ticks()), list(map(str, filter(None, Ticks()))))
next(timer)
