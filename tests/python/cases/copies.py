import copy


class Ship:
    def __init__(self):
        self.cargo = [[1], {"fuel": [2]}]
        self.owner = self


ship = Ship()
shallow, deep = copy.copy(ship), copy.deepcopy(ship)
ship.cargo[1]["fuel"].append(3)
print(shallow.cargo, deep.cargo, shallow.owner is ship, deep.owner is deep, type(deep))
row = [0]
grid = copy.deepcopy([row, row, (row,), {1}])
grid[0].append(1)
print(grid, row, copy.copy(grid)[0] is grid[0])
