items = [3, 1, 2]
items.append(5)
items.insert(0, 9)
items.extend((7, 7))
print(items.pop(), items.pop(0), items.index(2), items.count(7), items)
items.sort(key=lambda n: n % 3, reverse=True)
items.reverse()
items.append(items)
print(items)
scores = dict(b=2, a=1)
scores.update({"c": 3}, d=4)
scores.setdefault("e", []).append(1)
del scores["b"]
scores["b"] = scores.pop("a")
print(scores, scores.popitem(), scores.keys(), scores.values(), scores.items())
seen = {(1, 2), (0, 5), (3, 3)}
seen.add((9, 1))
seen.discard((0, 5))
seen |= {100, 8, -1, 2.5}
print(seen, set(), frozenset([2, 1]))
items.remove("missing")
