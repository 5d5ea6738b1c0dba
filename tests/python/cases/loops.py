for n in range(10):
    if n % 2:
        continue
    if n > 6:
        break
    print(n, end=" ")
else:
    print("not reached")
print(n)
while n:
    n -= 3 if n > 2 else 1
else:
    print("ended", n)
for index, (name, lives) in enumerate(zip("ab", [3, 2, 1]), 1):
    print(index, name, lives, sep="|")

# Removing while looping skips items.
shots = [1, 2, 2, 3]
for shot in shots:
    if shot == 2:
        shots.remove(shot)
print(shots)
print(1 < n + 2 <= 2, 0 or "" or None, 1 and [] and 3, not [0])
scores = {"a": 1}
for name in scores:
    scores[name + "x"] = 0
