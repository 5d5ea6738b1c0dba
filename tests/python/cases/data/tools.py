print("loading", __name__)
SPEED = 4
_secret = 1
count = 0


def bump():
    global count
    count += 1
    return count
