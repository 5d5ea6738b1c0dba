"""Random arguments for the programs here. Both Pythons draw the same ones from a seed."""
from random import choice, randint, uniform


def number():
    return choice([randint(-40, 120), randint(-3, 3), uniform(-40, 120), randint(-40, 120) + 0.5])


def point():
    return choice([tuple, list])([number(), number()])


def four():
    return number(), number(), number(), number()


def colour():
    return choice([(randint(0, 255), randint(0, 255), randint(0, 255)), "orange", "Sky Blue", "#10a0F0"])


def show(label, action):
    try:
        print(label, repr(action()))
    except Exception as error:
        print(label, type(error).__name__, error)
