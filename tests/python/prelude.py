"""Runs before the recorded expressions, on CPython and on platlab alike."""

import colorsys
import functools
import heapq
import itertools
import json
import math
import operator
import os
import random
import string
from typing import Callable


def outcome(expression: Callable[[], object]) -> str:
    try:
        return repr(expression())
    except Exception as error:
        return f"{type(error).__name__}: {error}".replace("\n", "\\n")
