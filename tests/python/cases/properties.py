class Player:
    def __init__(self):
        self._health = 3

    @property
    def health(self):
        return self._health

    @health.setter
    def health(self, value):
        self._health = max(0, value)

    @property
    def alive(self):
        return self.health > 0


class Logged:
    def __getattr__(self, name):
        return name.upper()

    def __setattr__(self, name, value):
        print("set", name)
        super().__setattr__(name, value)


logged = Logged()
logged.x = 1
print(logged.x, logged.y)
player = Player()
player.health -= 5
print(player.health, player.alive)
player.alive = True
