class GameOver(Exception):
    def __init__(self, score):
        super().__init__(f"scored {score}")
        self.score = score


def attempt(action):
    try:
        result = action()
    except LookupError as error:
        print("lookup", repr(error), error)
    except GameOver as error:
        print(error, error.score, error.args)
    else:
        return result
    finally:
        print("finally")


def lose():
    raise GameOver(7)


print([attempt(action) for action in (lambda: {}["key"], lambda: [][0], lose, lambda: 1)])
for n in range(3):
    try:
        if n == 0:
            continue
        break
    finally:
        print("leaving", n)
try:
    try:
        1 / 0
    except ZeroDivisionError as error:
        raise ValueError("bad") from error
except ValueError as error:
    print(repr(error.__cause__))
try:
    assert n == 0, "n is not 0"
except AssertionError as error:
    print(error)


def forever():
    forever()


try:
    forever()
except RecursionError as error:
    print(error)
try:
    lose()
except GameOver:
    raise
