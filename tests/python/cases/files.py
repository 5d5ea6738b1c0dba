import json
import os

with open("data/level.txt", encoding="utf-8") as level:
    print(level.readline(), [row.rstrip("\n") for row in level], repr(level.read()))
print(level.closed, open(os.path.join(os.path.dirname(__file__), "data", "level.txt")).read(3))
with open("data/settings.json") as file:
    settings = json.load(file)
print(settings)
print(os.path.exists("best.txt"), os.path.isdir("data"), os.path.isfile("./data/../data/level.txt"))
with open("best.txt", "w") as best:
    print(best.write("10\n"))
    print(20, 30, file=best)
with open("best.txt", "a") as best:
    best.writelines(["a\n", "b"])
print(open("best.txt").readlines(), "best.txt" in os.listdir())
with open("best.txt", "r+") as best:
    best.read()
    best.seek(0)
    json.dump(settings["keys"], best)
    best.truncate()
print(open("best.txt").read())
os.remove("best.txt")
for attempt in (
    level.read,
    lambda: open("data/level.txt").write("x"),
    lambda: open("new.txt", "w").read(),
    lambda: open("new.txt", "w").write(5),
    lambda: open("nowhere/new.txt", "w"),
    lambda: open("new.txt", "x"),
    lambda: open("data"),
    lambda: open("new.txt", "q"),
):
    try:
        attempt()
    except (OSError, TypeError, ValueError) as error:
        print(type(error).__name__, error)
open("best.txt")
