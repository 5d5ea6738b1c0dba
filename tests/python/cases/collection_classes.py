from collections import Counter, OrderedDict, defaultdict, deque, namedtuple

trail = deque([1, 2], maxlen=3)
trail.append(3)
trail.append(4)
trail.appendleft(0)
print(trail, trail[0], trail[-1], len(trail), 2 in trail, list(reversed(trail)))
trail.rotate(1)
trail.extendleft("ab")
print(trail.popleft(), trail.pop(), trail, bool(deque()), deque("ab") == deque("ab"))
groups = defaultdict(list)
groups["a"].append(1)
print(groups, groups.get("b"), "b" in groups, dict(groups))
Point = namedtuple("Point", "x, y", defaults=[0])
point = Point(1, y=2)
x, y = point
print(point, point.x, point[1], point == (1, 2), point._replace(x=5), point._asdict(), Point(3), Point._fields)
letters = Counter("banana")
letters.update("nn")
letters["z"] += 1
print(letters, letters.most_common(2), letters["q"], letters.total(), letters - Counter("aaab"))
order = OrderedDict(a=1, b=2, c=3)
order.move_to_end("a")
print(order.popitem(last=False), order)
for attempt in (deque().pop, lambda: deque()[0], lambda: Point(), lambda: setattr(point, "x", 1)):
    try:
        attempt()
    except Exception as error:
        print(repr(error))
