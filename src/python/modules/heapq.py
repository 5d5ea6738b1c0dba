"""Items move as in CPython, so that a printed heap and the order of ties are the same."""


def _rise(heap, place, top):
    while place > top:
        parent = (place - 1) // 2
        if not heap[place] < heap[parent]:
            return
        heap[place], heap[parent] = heap[parent], heap[place]
        place = parent


def _settle(heap, top):
    """Takes an item all the way down along the smaller children, then back up to where it belongs."""
    place = top
    size = len(heap)
    while (child := 2 * place + 1) < size:
        if child + 1 < size and not heap[child] < heap[child + 1]:
            child += 1
        heap[place], heap[child] = heap[child], heap[place]
        place = child
    _rise(heap, place, top)


def _check(heap, argument):
    if not isinstance(heap, list):
        raise TypeError(f"{argument} must be list, not {type(heap).__name__}")


def heappush(heap, item):
    _check(heap, "heappush() argument 1")
    heap.append(item)
    _rise(heap, len(heap) - 1, 0)


def heapreplace(heap, item):
    if not heap:
        raise IndexError("index out of range")
    smallest, heap[0] = heap[0], item
    _settle(heap, 0)
    return smallest


def heappop(heap):
    _check(heap, "heappop() argument")
    if not heap:
        raise IndexError("index out of range")
    last = heap.pop()
    return heapreplace(heap, last) if heap else last


def heappushpop(heap, item):
    return heapreplace(heap, item) if heap and heap[0] < item else item


def heapify(heap):
    for top in range(len(heap) // 2 - 1, -1, -1):
        _settle(heap, top)


def nsmallest(n, iterable, key=None):
    return sorted(iterable, key=key)[: max(n, 0)]


def nlargest(n, iterable, key=None):
    return sorted(iterable, key=key, reverse=True)[: max(n, 0)]
