class Sprite:
    count = 0

    def __init__(self, x):
        self.x = x
        self.__hidden = x
        Sprite.count += 1

    def describe(self):
        return f"{type(self).__name__} at {self.x}"

    @classmethod
    def at_origin(cls):
        return cls(0)

    @staticmethod
    def double(n):
        return 2 * n


class Flying(Sprite):
    def describe(self):
        return "flying " + super().describe()


class Angry(Sprite):
    def describe(self):
        return "angry " + super(Angry, self).describe()


class Bat(Flying, Angry):
    def __init__(self, x):
        super().__init__(x + 1)


bat = Bat.at_origin()
print(bat.describe(), Sprite.count, bat.double(4), vars(bat), Bat, Bat.__mro__)
print(isinstance(bat, (int, Angry)), issubclass(Sprite, Bat), bat.__class__ is Bat)
bat.count = 9
setattr(bat, "y", 2)
del bat.count
print(bat.count, getattr(bat, "y"), getattr(bat, "z", None), hasattr(bat, "__hidden"))


class Forgetful:
    def jump():
        pass


for call in (Forgetful().jump, lambda: Forgetful(1), Sprite, lambda: Sprite.x, lambda: bat < bat):
    try:
        call()
    except (TypeError, AttributeError) as error:
        print(error)
bat.speed
