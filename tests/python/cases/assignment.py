a = b = [1]
a += [2]
a = a + [3]
print(a, b)
x, (y, z), *rest = 1, "yz", 3, 4
*front, back = range(3)
x, y = y, x
print(x, y, z, rest, front, back)
grid = [[0] * 2] * 2
grid[0][0] += 1
print(grid)
row = list(range(8))
row[1:3] = "abc"
row[::4] = [None] * 3
del row[-2:], row[0]
print(row)
speed: float = 2
speed **= 3
speed //= 3
speed /= 4
print(speed)
for source in ([1], [1, 2, 3], 5, None):
    try:
        x, y = source
    except (TypeError, ValueError) as error:
        print(repr(error))
position = (1, 2)
position[0] = 5
