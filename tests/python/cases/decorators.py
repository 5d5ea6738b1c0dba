import functools


def repeat(times):
    def decorate(function):
        @functools.wraps(function)
        def wrapper(*args, **named):
            return [function(*args, **named) for _ in range(times)]

        return wrapper

    return decorate


@repeat(2)
def greet(name):
    return "hi " + name


@functools.lru_cache(maxsize=None)
def fibonacci(n):
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


print(greet(name="Sam"), greet.__name__, fibonacci(90))
