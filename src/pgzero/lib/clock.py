"""pgzero.clock: calls that are due later. Like the real one, it does not keep its callbacks alive."""

from _pgzero import follow, peek, report_ignored, weak

__all__ = ["Clock", "schedule", "schedule_interval", "unschedule"]


# The queue is a binary heap that moves its entries as CPython's heapq does, because that decides
# the order of calls that are due at the same time. An entry is (time, reference, interval).
def _rise(heap, top, place):
    entry = heap[place]
    while place > top and entry[0] < heap[(place - 1) // 2][0]:
        heap[place] = heap[(place - 1) // 2]
        place = (place - 1) // 2
    heap[place] = entry


def _sink(heap, top):
    entry = heap[top]
    place = top
    while 2 * place + 1 < len(heap):
        child = 2 * place + 1
        if child + 1 < len(heap) and not heap[child][0] < heap[child + 1][0]:
            child += 1
        heap[place] = heap[child]
        place = child
    heap[place] = entry
    _rise(heap, top, place)


def _take_first(heap):
    first = heap[0]
    last = heap.pop()
    if heap:
        heap[0] = last
        _sink(heap, 0)
    return first


class Clock:
    def __init__(self):
        self.t = 0
        self.fired = False
        self.events = []
        self._each_tick = []

    def _queue(self, reference, delay, interval):
        self.events.append((self.t + delay, reference, interval))
        _rise(self.events, 0, len(self.events) - 1)

    def schedule(self, callback, delay):
        self._queue(weak(callback), delay, None)

    def schedule_interval(self, callback, delay):
        self._queue(weak(callback), delay, delay)

    def schedule_unique(self, callback, delay):
        self.unschedule(callback)
        self.schedule(callback, delay)

    def each_tick(self, callback):
        self._each_tick.append(weak(callback))

    def unschedule(self, callback):
        kept = [entry for entry in self.events if peek(entry[1]) not in (None, callback)]
        for place in reversed(range(len(kept) // 2)):
            _sink(kept, place)
        self.events = kept
        self._each_tick = [reference for reference in self._each_tick if peek(reference) != callback]

    def _call(self, callback, dt):
        """An error in a callback is printed, and the game goes on."""
        self.fired = True
        try:
            callback() if dt is None else callback(dt)
        except Exception as error:
            report_ignored(error)
            return False
        return True

    def tick(self, dt):
        self.fired = False
        self.t += dt
        if self._each_tick:
            finished = []
            for reference in self._each_tick:
                callback = follow(reference)
                if callback is None or not self._call(callback, dt):
                    finished.append(reference)
            if finished:
                self._each_tick = [reference for reference in self._each_tick if reference not in finished]
        while self.events and self.events[0][0] <= self.t:
            _, reference, interval = _take_first(self.events)
            callback = follow(reference)
            if callback is not None:
                if interval is not None:
                    self._queue(reference, interval, interval)
                if not self._call(callback, None):
                    self.unschedule(callback)


clock = Clock()
tick = clock.tick
schedule = clock.schedule
schedule_interval = clock.schedule_interval
schedule_unique = clock.schedule_unique
unschedule = clock.unschedule
each_tick = clock.each_tick
