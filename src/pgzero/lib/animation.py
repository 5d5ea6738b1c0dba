"""pgzero.animation: moves attributes toward targets, a little in each frame."""

from math import pi, sin

from _pgzero import between
from pgzero.clock import clock


def _spring(time, period, growth):
    return 2.0 ** (growth * time) * sin((time - period / 4) * (2 * pi) / period)


def _bounce(time):
    if time < 1 / 2.75:
        return 7.5625 * time * time
    for end, middle, height in ((2, 1.5, 0.75), (2.5, 2.25, 0.9375), (None, 2.625, 0.984375)):
        if end is None or time < end / 2.75:
            time -= middle / 2.75
            return 7.5625 * time * time + height


def _smooth(time):
    time *= 2
    return 0.5 * time * time if time < 1 else -0.5 * ((time - 1.0) * (time - 1.0 - 2.0) - 1.0)


def _spring_both(time):
    time = time * 2 - 1.0
    if time < 0:
        return -0.5 * _spring(time, 0.3 * 1.5, 10)
    return 1.0 if time == 1 else _spring(time, 0.3 * 1.5, -10) * 0.5 + 1.0


def _bounce_both(time):
    time *= 2.0
    return (1.0 - _bounce(1.0 - time)) * 0.5 if time < 1 else _bounce(time - 1.0) * 0.5 + 0.5


TWEEN_FUNCTIONS = {
    "linear": lambda time: time,
    "accelerate": lambda time: time * time,
    "decelerate": lambda time: -1.0 * time * (time - 2.0),
    "accel_decel": _smooth,
    "in_elastic": lambda time: 1.0 if time == 1 else -_spring(time - 1.0, 0.3, 10),
    "out_elastic": lambda time: 1.0 if time == 1 else _spring(time, 0.3, -10) + 1.0,
    "in_out_elastic": _spring_both,
    "bounce_end": _bounce,
    "bounce_start": lambda time: 1.0 - _bounce(1.0 - time),
    "bounce_start_end": _bounce_both,
}


class Animation:
    animations = []
    # The animation in charge of each attribute, by the object's id and the attribute's name.
    _owners = {}

    def __init__(self, object, tween="linear", duration=1, on_finished=None, **targets):
        self.function = TWEEN_FUNCTIONS[tween]
        self.object = object
        self.duration = duration
        self.on_finished = on_finished
        self.targets = targets
        self.initial = {}
        self.t = 0
        self.running = True
        for name in targets:
            if not hasattr(object, name):
                raise ValueError(f"object {object!r} has no attribute {name} to animate")
            self.initial[name] = getattr(object, name)
            earlier = self._owners.get((id(object), name))
            if earlier is not None:
                del earlier.targets[name]
                if not earlier.targets:
                    earlier.stop()
            self._owners[id(object), name] = self
        self.animations.append(self)
        # A running animation is never dropped, so it needs no weak reference.
        clock._each_tick.append(self.update)

    def update(self, dt):
        # Another took its place earlier in this tick. The real clock has let go of it by now.
        if not self.running:
            return
        self.t += dt
        time = self.t / self.duration
        if time <= 1:
            part = self.function(time)
            for name in self.targets:
                setattr(self.object, name, between(self.initial[name], self.targets[name], part))
        else:
            self.stop(True)
            if self.on_finished is not None:
                self.on_finished()

    def stop(self, complete=False):
        self.running = False
        for name, target in self.targets.items():
            if complete:
                setattr(self.object, name, target)
            del self._owners[id(self.object), name]
        self.targets.clear()
        clock.unschedule(self.update)
        self.animations.remove(self)


def animate(object, tween="linear", duration=1, on_finished=None, **targets):
    return Animation(object, tween, duration, on_finished, **targets)
