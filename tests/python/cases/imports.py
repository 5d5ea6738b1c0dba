import data.tools
import data.tools as tools
from data.tools import *
from math import floor as down, pi

print(SPEED, bump(), tools.bump(), count, data.tools.count, down(pi), __name__)
for attempt in (lambda: _secret, lambda: tools.missing):
    try:
        attempt()
    except (NameError, AttributeError) as error:
        print(error)
try:
    import randum
except ImportError as error:
    print(repr(error))
import maths
