import copy
from datetime import date, datetime, time, timedelta

day, moment, gap = date(2024, 2, 28), datetime(2023, 12, 31, 23, 59, 5, 250), timedelta(1, 3700.5)
print(day, moment, gap, -gap, time(9, 5), timedelta(), timedelta(weeks=1, minutes=-1))
print([day, moment, gap, -gap, time(), time(1, 2, 3), datetime(2000, 1, 1), timedelta()])
print(day + gap, day - gap, gap + day, moment + gap, moment - gap, day - date(1999, 3, 1), moment - datetime(2024, 1, 1))
print(gap * 3, 0.3 * gap, gap / 7, gap / -2.5, gap // 7, gap / timedelta(hours=1), gap % timedelta(hours=1), abs(-gap))
print(gap.days, gap.seconds, gap.microseconds, gap.total_seconds(), bool(gap - gap), gap // timedelta(minutes=1))
print([timedelta(microseconds=half / 2).microseconds for half in range(8)], timedelta(seconds=1 / 60), timedelta(3, 0, 3) / 2)
print(day < date(2024, 3, 1), day == datetime(2024, 2, 28), gap >= gap, day != 1, len({day, copy.deepcopy(day)}))
print(day.weekday(), day.isoweekday(), day.toordinal(), day.replace(day=29), moment.replace(2020, second=0), day.ctime())
print(moment.date(), moment.time(), datetime.combine(day, time(7)), isinstance(moment, date), moment.hour, moment.tzinfo)
print(moment.isoformat(), moment.isoformat(" ", "minutes"), time(1, 2, 3, 4567).isoformat("milliseconds"))
for thing in day, moment, time(12, 1):
    print(thing.strftime("%a %A %b %B %d %-d %e %f %H %I %j %m %M %p %S %u %U %w %W %y %Y %% %c|%x|%X|%F %R"), f"{thing:%d/%m} {thing}")
for ordinal in [1, 59, 60, 365, 366, 3652059, *range(693500, 740000, 997), *range(730478, 730488)]:
    print(date.fromordinal(ordinal), date.fromordinal(ordinal).toordinal() == ordinal, end=" ")
print(date.fromisoformat("2024-02-29"), date.fromisoformat("20240301"), time.fromisoformat("04:05"))
for text in "2024-02-29", "2024-02-29T01:02:03.5", "2024-02-29 01", "20240229T010203":
    print(repr(datetime.fromisoformat(text)))

for mistake in (
    lambda: date(2023, 2, 29),
    lambda: date(2023, 13, 1),
    lambda: date(0, 1, 1),
    lambda: date(2023.0, 1, 1),
    lambda: time(24),
    lambda: datetime(2023, 1, 1, 0, 60),
    lambda: timedelta(days="1"),
    lambda: timedelta(10**9),
    lambda: date(9999, 12, 31) + timedelta(1),
    lambda: date.fromisoformat("2024-2-9"),
    lambda: date.fromisoformat("202402091"),
    lambda: datetime.fromisoformat("yesterday"),
    lambda: time.fromisoformat("4:05"),
    lambda: setattr(moment, "year", 1),
    lambda: setattr(moment, "hour", 1),
):
    try:
        print(mistake())
    except Exception as error:
        print(type(error).__name__, error)

for mistake in lambda: moment - day, lambda: 1 - gap, lambda: 1 + gap, lambda: 1 / gap, lambda: day < moment:
    try:
        mistake()
    except TypeError:
        print("refused")
