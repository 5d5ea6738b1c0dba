"""pygame's Sound and Channel. They go by the game's own time, so a run is the same with no loudspeaker."""

import _voices
from _pgzero import frame, unsupported

NEVER = float("inf")
_serial = 0
_lengths = {}


def now():
    return frame() / 60


def in_steps(volume):
    return min(int(volume * 128), 128) / 128


def length_of(source):
    """None for a file that cannot be read."""
    if not isinstance(source, str):
        return (source[1] + 2000) / 22050
    if source not in _lengths:
        _lengths[source] = _voices.length(source)
    return _lengths[source]


class Slot:
    """Plays one sound at a time. The music's number is 0."""

    def __init__(self, number):
        self.number = number
        self.sound = self.paused = None
        self.volume = 1.0

    def start(self, sound, loops, maxtime=0, fade_ms=0):
        self.sound, self.loops, self.paused = sound, loops, None
        self.full = now() + fade_ms / 1000
        self.fading = self.silent = now() + maxtime / 1000 if maxtime > 0 else NEVER
        _voices.began(sound._source)
        self.go_to(0)

    def go_to(self, seconds):
        global _serial
        _serial += 1
        self.serial, self.starts = _serial, (now() if self.paused is None else self.paused) - seconds
        self.tell()

    def tell(self):
        if self.sound is None or self.paused is not None:
            return _voices.silence(self.number)
        silent = self.end() if self.loops > 0 else self.silent
        volume = self.volume * self.sound._volume
        times = self.full, min(self.fading, silent), silent
        _voices.set_voice(self.number, self.serial, self.sound._source, self.starts, self.loops != 0, volume, *times)

    def end(self):
        # Music that cannot be read plays on, and such a sound leaves its channel free.
        length = NEVER if self.loops < 0 else length_of(self.sound._source) or (0 if self.number else NEVER)
        return min(self.silent, self.starts + length * (max(self.loops, 0) + 1))

    def is_busy(self):
        return self.sound is not None and (now() if self.paused is None else self.paused) < self.end()

    def stop(self):
        self.sound = self.paused = None
        self.tell()

    def fade_out(self, milliseconds):
        if self.sound is not None and now() < self.fading:
            self.fading, self.silent = now(), min(self.silent, now() + milliseconds / 1000)
            self.tell()

    def pause(self):
        if self.sound is not None and self.paused is None:
            self.paused = now()
            self.tell()

    def unpause(self):
        if self.paused is not None:
            played, self.paused = self.paused - self.starts, None
            self.go_to(played)

    def set_volume(self, volume):
        if volume >= 0:
            self.volume = in_steps(volume)
            self.tell()


slots = [Slot(number) for number in range(1, 9)]


class Channel:
    def __init__(self, id):
        if not 0 <= id < len(slots):
            raise IndexError("invalid channel index")
        self._slot = slot = slots[id]
        self.stop, self.fadeout, self.get_busy = slot.stop, slot.fade_out, slot.is_busy
        self.pause, self.unpause = slot.pause, slot.unpause

    def play(self, sound, loops=0, maxtime=0, fade_ms=0):
        self._slot.start(sound, loops, maxtime, fade_ms)

    def set_volume(self, left, right=None):
        self._slot.set_volume(left if right is None else max(left, right))

    def get_volume(self):
        return self._slot.volume

    def get_sound(self):
        return self._slot.sound if self._slot.is_busy() else None

    def __getattr__(self, name):
        unsupported(f"Channel.{name}")


def find_channel(force=False):
    for slot in slots:
        if not slot.is_busy():
            return Channel(slot.number - 1)
    return Channel(min(slots, key=lambda slot: slot.starts).number - 1) if force else None


class Sound:
    _volume = 1.0

    def __init__(self, source):
        """A path in the program's folder, or a tone's pitch and number of samples."""
        self._source = source

    def _slots(self):
        return [slot for slot in slots if slot.sound is self and slot.is_busy()]

    def play(self, loops=0, maxtime=0, fade_ms=0):
        channel = find_channel()
        if channel is not None:
            channel._slot.volume = 1.0
            channel.play(self, loops, maxtime, fade_ms)
        return channel

    def stop(self):
        for slot in self._slots():
            slot.stop()

    def fadeout(self, time):
        for slot in self._slots():
            slot.fade_out(time)

    def get_num_channels(self):
        return len(self._slots())

    def get_length(self):
        return length_of(self._source) or unsupported("get_length() of a sound that is missing or damaged")

    def get_volume(self):
        return self._volume

    def set_volume(self, value):
        if value >= 0:
            self._volume = in_steps(value)
            for slot in self._slots():
                slot.tell()
