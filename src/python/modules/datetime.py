"""datetime, without time zones. So that a run repeats, it starts at one fixed moment and follows `time.time`."""

from _platlab import index as _index

MINYEAR = 1
MAXYEAR = 9999
_SECOND = 10**6
_DAY = 86400 * _SECOND
_LAST_ORDINAL = 3652059
_WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()
_MONTHS = "January February March April May June July August September October November December".split()
_SHORTHANDS = {"c": "%a %b %e %T %Y", "D": "%m/%d/%y", "F": "%Y-%m-%d", "R": "%H:%M", "T": "%H:%M:%S"}
_SHORTHANDS.update(x="%D", X="%T", r="%I:%M:%S %p")


def _days_before(year, month):
    """Years are counted from March, which puts a leap day last."""
    year, month = divmod(year * 12 + month - 3, 12)
    return year * 365 + year // 4 - year // 100 + year // 400 + (153 * month + 2) // 5 - 306


def _calendar_day(ordinal):
    year = ordinal * 400 // 146097 + 2
    while _days_before(year, 1) >= ordinal:
        year -= 1
    month = (ordinal - _days_before(year, 1) - 1) // 31 + 1
    month += _days_before(year, month + 1) < ordinal
    return year, month, ordinal - _days_before(year, month)


def _checked_day(year, month, day):
    year, month, day = _index(year), _index(month), _index(day)
    if not MINYEAR <= year <= MAXYEAR:
        raise ValueError(f"year {year} is out of range")
    if not 1 <= month <= 12:
        raise ValueError("month must be in 1..12")
    if not 1 <= day <= _days_before(year, month + 1) - _days_before(year, month):
        raise ValueError("day is out of range for month")
    return year, month, day


def _checked_clock(parts, zone):
    _refuse_zone(zone)
    for name, part, most in zip(time._NAMES, parts, (23, 59, 59, _SECOND - 1)):
        if not 0 <= _index(part) <= most:
            raise ValueError(f"{name} must be in 0..{most}")
    return tuple([_index(part) for part in parts])


def _refuse_zone(zone):
    if zone is not None:
        _unsupported("a time zone")


def _ratio(number):
    bottom = 1
    while number != int(number):
        number, bottom = number * 2, bottom * 2
    return int(number), bottom


def _rounded_quotient(top, bottom):
    whole, rest = divmod(2 * top + bottom, 2 * bottom)
    return whole - (rest == 0 and whole % 2)


def _iso_numbers(text, widths, mark):
    """The numbers of `12:30:05` or `123005`, or None. Later ones may be left out."""
    pieces = text.split(mark)
    if len(pieces) == 1:
        pieces = [text[sum(widths[:at]) : sum(widths[: at + 1])] for at in range(3) if len(text) > sum(widths[:at])]
    if text and mark.join(pieces).replace(mark, "") == text.replace(mark, "") and text.isascii():
        if [len(piece) for piece in pieces] == widths[: len(pieces)] and "".join(pieces).isdigit():
            return [int(piece) for piece in pieces]


def _iso_day(text):
    if "W" in text:
        _unsupported("a date by its week")
    parts = _iso_numbers(text, [4, 2, 2], "-")
    return parts if parts and len(parts) == 3 else None


def _iso_clock(text):
    if set(text[2:]) & set("Z+-"):
        _unsupported("a time zone")
    whole, point, fraction = text.replace(",", ".").partition(".")
    parts = _iso_numbers(whole, [2, 2, 2], ":")
    if parts and (fraction.isdigit() or not point):
        return (parts + [0, 0])[:3] + [int(fraction[:6].ljust(6, "0"))]


def _part(index):
    def refuse(self, value):
        kind = "date" if isinstance(self, date) and 0 <= index < 3 else type(self).__name__
        raise AttributeError(f"attribute '{self._NAMES[index]}' of 'datetime.{kind}' objects is not writable")

    return property(lambda self: self._parts[index], refuse)


def _comparison(holds):
    return lambda self, other: holds(self._parts, other._parts) if self._is_like(other) else NotImplemented


class _Ordered:
    """Its `_parts` never change, and the largest comes first."""

    __eq__ = _comparison(lambda a, b: a == b)
    __lt__ = _comparison(lambda a, b: a < b)
    __le__ = _comparison(lambda a, b: a <= b)
    __gt__ = _comparison(lambda a, b: a > b)
    __ge__ = _comparison(lambda a, b: a >= b)

    def _is_like(self, other):
        return isinstance(other, _Ordered) and self._NAMES is other._NAMES

    def __hash__(self):
        return hash(self._parts)

    def _decline(self, other):
        return NotImplemented

    # Without these, a sum that CPython refuses would count as one that platlab lacks.
    __radd__ = __rsub__ = __rtruediv__ = __rfloordiv__ = __rmod__ = __rdivmod__ = _decline

    def _shown(self, arguments):
        home = "datetime." if type(self) in (timedelta, date, time, datetime) else ""
        return f"{home}{type(self).__name__}({', '.join(arguments)})"


class timedelta(_Ordered):
    _NAMES = "days", "seconds", "microseconds"
    days, seconds, microseconds = _part(0), _part(1), _part(2)

    def __init__(self, days=0, seconds=0, microseconds=0, milliseconds=0, minutes=0, hours=0, weeks=0):
        total = leftover = 0
        for name, amount, unit in (
            ("microseconds", microseconds, 1),
            ("milliseconds", milliseconds, 1000),
            ("seconds", seconds, _SECOND),
            ("minutes", minutes, 60 * _SECOND),
            ("hours", hours, 3600 * _SECOND),
            ("days", days, _DAY),
            ("weeks", weeks, 7 * _DAY),
        ):
            if not isinstance(amount, (int, float)):
                raise TypeError(f"unsupported type for timedelta {name} component: {type(amount).__name__}")
            fraction = (amount - int(amount)) * unit
            total += int(amount) * unit + int(fraction)
            leftover += fraction - int(fraction)
        # A half goes to the even total.
        self._total = total - total % 2 + round(leftover + total % 2)
        days, rest = divmod(self._total, _DAY)
        if abs(days) > 999999999:
            raise OverflowError(f"days={days}; must have magnitude <= 999999999")
        self._parts = days, *divmod(rest, _SECOND)

    def total_seconds(self):
        return self._total / _SECOND

    def __bool__(self):
        return self._total != 0

    def __neg__(self):
        return timedelta(0, 0, -self._total)

    def __pos__(self):
        return self

    def __abs__(self):
        return timedelta(0, 0, abs(self._total))

    def __add__(self, other):
        return timedelta(0, 0, self._total + other._total) if self._is_like(other) else NotImplemented

    def __sub__(self, other):
        return self + -other if self._is_like(other) else NotImplemented

    def __mul__(self, other):
        if not isinstance(other, (int, float)):
            return NotImplemented
        top, bottom = _ratio(other)
        return timedelta(0, 0, _rounded_quotient(self._total * top, bottom))

    __rmul__ = __mul__

    def __truediv__(self, other):
        if not isinstance(other, (int, float)):
            return self._total / other._total if self._is_like(other) else NotImplemented
        top, bottom = _ratio(other)
        return timedelta(0, 0, _rounded_quotient(self._total * bottom, top))

    def __floordiv__(self, other):
        if isinstance(other, int):
            return timedelta(0, 0, self._total // other)
        return self._total // other._total if self._is_like(other) else NotImplemented

    def __mod__(self, other):
        return timedelta(0, 0, self._total % other._total) if self._is_like(other) else NotImplemented

    def __divmod__(self, other):
        return (self // other, self % other) if self._is_like(other) else NotImplemented

    def __repr__(self):
        return self._shown([f"{name}={part}" for name, part in zip(self._NAMES, self._parts) if part] or ["0"])

    def __str__(self):
        days, seconds, microseconds = self._parts
        before = f"{days} day{'' if abs(days) == 1 else 's'}, " if days else ""
        after = f".{microseconds:06}" if microseconds else ""
        return f"{before}{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}{after}"


class _Moment(_Ordered):
    """What a date, a time and a datetime share."""

    def replace(self, *parts, **named):
        return type(self)(**{**dict(zip(self._NAMES, parts + self._parts[len(parts) :])), **named})

    @classmethod
    def fromisoformat(cls, text, /):
        if not isinstance(text, str):
            raise TypeError("fromisoformat: argument must be str")
        parts = cls._read_iso(text)
        if parts is None:
            raise ValueError(f"Invalid isoformat string: {text!r}")
        return cls(*parts)

    def strftime(self, format):
        if not isinstance(format, str):
            raise TypeError(f"strftime() argument 1 must be str, not {type(format).__name__}")
        moment = self._in_full()
        letters = iter(format)
        return "".join([_directive(moment, letters) if letter == "%" else letter for letter in letters])

    def __format__(self, spec):
        return self.strftime(spec) if spec else str(self)

    def __str__(self):
        return self.isoformat()

    def __repr__(self):
        parts = [str(part) for part in self._parts]
        while self._NAMES[len(parts) - 1].endswith("second") and parts[-1] == "0":
            parts.pop()
        return self._shown(parts)


def _directive(moment, letters):
    """Takes what follows a `%` in strftime's format."""
    code = next(letters, "%")
    # Linux and macOS write `%-d` for a number with no padding.
    if code == "-":
        return _directive(moment, letters).lstrip("0 ") or "0"
    if code in _SHORTHANDS:
        return moment.strftime(_SHORTHANDS[code])
    year, month, day, hour, minute, second, microsecond = moment._parts
    weekday = moment.weekday()
    days_gone = moment.toordinal() - _days_before(year, 1) - 1
    pairs = dict(y=year % 100, m=month, d=day, H=hour, I=hour % 12 or 12, M=minute, S=second)
    pairs.update(U=(days_gone + 7 - (weekday + 1) % 7) // 7, W=(days_gone + 7 - weekday) // 7)
    if code in pairs:
        return f"{pairs[code]:02}"
    others = dict(A=_WEEKDAYS[weekday], a=_WEEKDAYS[weekday][:3], B=_MONTHS[month - 1], b=_MONTHS[month - 1][:3])
    others.update(Y=year, e=f"{day:2}", f=f"{microsecond:06}", j=f"{days_gone + 1:03}", p="AM" if hour < 12 else "PM")
    others.update({"%": "%"}, u=weekday + 1, w=(weekday + 1) % 7, z="", Z="", n="\n", t="\t")
    return str(others[code]) if code in others else _unsupported(f"%{code} in strftime")


class date(_Moment):
    _NAMES = "year", "month", "day"
    year, month, day = _part(0), _part(1), _part(2)
    _read_iso = staticmethod(_iso_day)

    def __init__(self, year, month, day):
        self._parts = _checked_day(year, month, day)

    @classmethod
    def today(cls):
        import time

        return cls.fromtimestamp(_START + time.time())

    @classmethod
    def fromtimestamp(cls, timestamp):
        return cls(*(_EPOCH + timedelta(0, timestamp))._parts[: len(cls._NAMES)])

    @classmethod
    def fromordinal(cls, ordinal):
        if ordinal < 1:
            raise ValueError("ordinal must be >= 1")
        return cls(*_calendar_day(ordinal))

    def toordinal(self):
        return _days_before(self.year, self.month) + self.day

    def weekday(self):
        return (self.toordinal() - 1) % 7

    def isoweekday(self):
        return self.weekday() + 1

    def isoformat(self):
        return f"{self.year:04}-{self.month:02}-{self.day:02}"

    def ctime(self):
        return self.strftime("%c")

    def _in_full(self):
        return datetime(*self._parts)

    def _elapsed(self):
        """Microseconds since the day before the first."""
        hour, minute, second, microsecond = self._parts[3:] or (0, 0, 0, 0)
        return self.toordinal() * _DAY + ((hour * 60 + minute) * 60 + second) * _SECOND + microsecond

    def __add__(self, other):
        if not isinstance(other, timedelta):
            return NotImplemented
        ordinal, rest = divmod(self._elapsed() + other._total, _DAY)
        if not 1 <= ordinal <= _LAST_ORDINAL:
            raise OverflowError("date value out of range")
        seconds, microsecond = divmod(rest, _SECOND)
        parts = *_calendar_day(ordinal), seconds // 3600, seconds // 60 % 60, seconds % 60, microsecond
        return type(self)(*parts[: len(self._NAMES)])

    __radd__ = __add__

    def __sub__(self, other):
        if isinstance(other, timedelta):
            return self + (-other if isinstance(self, datetime) else timedelta(-other.days))
        return timedelta(0, 0, self._elapsed() - other._elapsed()) if self._is_like(other) else NotImplemented


class time(_Moment):
    _NAMES = "hour", "minute", "second", "microsecond"
    hour, minute, second, microsecond = _part(-4), _part(-3), _part(-2), _part(-1)
    tzinfo = None

    def __init__(self, hour=0, minute=0, second=0, microsecond=0, tzinfo=None):
        self._parts = _checked_clock((hour, minute, second, microsecond), tzinfo)

    @staticmethod
    def _read_iso(text):
        return _iso_clock(text.removeprefix("T"))

    def isoformat(self, timespec="auto"):
        lengths = dict(hours=2, minutes=5, seconds=8, milliseconds=12, microseconds=15)
        lengths["auto"] = 15 if self.microsecond else 8
        if timespec not in lengths:
            raise ValueError("Unknown timespec value")
        return f"{self.hour:02}:{self.minute:02}:{self.second:02}.{self.microsecond:06}"[: lengths[timespec]]

    def _in_full(self):
        return datetime(1900, 1, 1, *self._parts)


class datetime(date):
    _NAMES = date._NAMES + time._NAMES
    hour, minute, second, microsecond = _part(-4), _part(-3), _part(-2), _part(-1)
    tzinfo = None

    def __init__(self, year, month, day, hour=0, minute=0, second=0, microsecond=0, tzinfo=None):
        self._parts = _checked_day(year, month, day) + _checked_clock((hour, minute, second, microsecond), tzinfo)

    @classmethod
    def now(cls, tz=None):
        _refuse_zone(tz)
        return cls.today()

    utcnow = now

    @classmethod
    def combine(cls, date, time):
        return cls(*date._parts[:3], *time._parts)

    @staticmethod
    def _read_iso(text):
        end = 10 if text[4:5] == "-" else 8
        day, clock = _iso_day(text[:end]), _iso_clock(text[end + 1 :] if text[end:] else "00")
        return day and clock and day + clock

    def date(self):
        return date(*self._parts[:3])

    def time(self):
        return time(*self._parts[3:])

    def timestamp(self):
        return (self - _EPOCH).total_seconds()

    def isoformat(self, sep="T", timespec="auto"):
        return self.date().isoformat() + sep + self.time().isoformat(timespec)

    def __str__(self):
        return self.isoformat(" ")


_EPOCH = datetime(1970, 1, 1)
# Noon on 1 January 2025, in seconds since then.
_START = 1735732800
