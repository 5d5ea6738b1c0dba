"""What was looked up before must not be remembered once it has changed."""


class Animal:
    legs = 4

    def speak(self):
        return "..."


class Dog(Animal):
    pass


def describe(animal):
    return animal.speak(), animal.legs, getattr(animal, "tail", None), bool(animal)


rex = Dog()
for change in [
    lambda: None,
    lambda: setattr(Animal, "speak", lambda self: "hello"),
    lambda: setattr(Dog, "speak", lambda self: "woof"),
    lambda: setattr(rex, "speak", lambda: "own"),
    lambda: delattr(rex, "speak"),
    lambda: delattr(Dog, "speak"),
    lambda: setattr(Animal, "legs", 3),
    lambda: setattr(Animal, "tail", "long"),
    lambda: setattr(Animal, "__len__", lambda self: 0),
    lambda: delattr(Animal, "__len__"),
]:
    change()
    print(describe(rex))

# An old list keeps what is put in it later, however much else is thrown away.
kept = []
for number in range(6000):
    waste = [(number, number), {"n": number}]
    if number % 1000 == 0:
        kept.append((number, [str(number)]))
        rex.latest = (waste[0], kept[-1])
print(kept, rex.latest)


def half_set(flag, point):
    if flag:
        size = 2
    return point.legs < size <= point.missing


for flag in (False, True):
    Animal.legs = 1
    try:
        half_set(flag, rex)
    except (NameError, AttributeError) as error:
        print(type(error).__name__, error)
