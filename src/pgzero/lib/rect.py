"""pygame's Rect, which holds whole numbers, and Pygame Zero's ZRect, which holds any."""

import _body
from _body import box_of, colliderect, get_part, pair, set_part
from _boxes import clamped, clipped, inflated, made_like, moved, other_box
from _pgzero import nearest

START, MIDDLE, END, LENGTH, ANCHOR, ANCHOR_OFFSET = range(6)
_SETTABLE = """x y top left bottom right topleft bottomleft topright bottomright midtop midleft midbottom midright
    center centerx centery size width height w h""".split()


def items_of(value):
    """The items of an object that acts as a short sequence."""
    if hasattr(type(value), "__getitem__") and hasattr(type(value), "__len__") and len(value) <= 4:
        return [value[index] for index in range(len(value))]


def _own_rect(value):
    rect = value.rect
    return rect() if callable(rect) else rect


def whole_box(values):
    """The four numbers that pygame finds in some arguments, if any."""
    if len(values) == 1:
        value = values[0]
        items = items_of(value) if not isinstance(value, (str, dict)) else None
        if items:
            return whole_box(items)
        return whole_box([_own_rect(value)]) if hasattr(value, "rect") else None
    if len(values) == 2:
        return (items_of(values[0]) or []) + (items_of(values[1]) or [])
    return values


def exact_box(values):
    """The same by Pygame Zero's rules, which take anything that can be looped over."""
    if len(values) == 1:
        value = values[0]
        while not isinstance(value, RECT_CLASSES) and hasattr(value, "rect"):
            value = _own_rect(value)
        values = tuple(value)
    if len(values) == 2:
        (x, y), (width, height) = values
    elif len(values) in (1, 4):
        x, y, width, height = values[0] if len(values) == 1 else values
    else:
        # Pygame Zero trips over its own message.
        raise NameError("name 'cls' is not defined")
    return x, y, width, height


def holds_odd_point(box, *point):
    x, y = point[0] if len(point) == 1 else point
    left, top, width, height = box_of(box)
    return left <= x < left + width and top <= y < top + height


def never_set_up(box):
    """For an object whose class did not call its parent's __init__."""
    if not isinstance(box, WholeRect):
        raise AttributeError(f"'{type(box).__name__}' object has no attribute '_rect'")
    WholeRect.__init__(box, 0, 0, 0, 0)


def number(axis, part):
    return property(lambda box: get_part(box, axis, part), lambda box, value: set_part(box, axis, part, value))


def _in_place(operation):
    def change(self, *arguments):
        self.left, self.top, self.width, self.height = operation(self, arguments)

    return change


def _as_new(operation):
    return lambda self, *arguments: made_like(self, operation(self, arguments))


def _around_all(box, arguments):
    (others,) = arguments
    boxes = [box_of(box)] + [box._other(other) for other in others]
    left = min([each[0] for each in boxes])
    top = min([each[1] for each in boxes])
    right = max([each[0] + each[2] for each in boxes])
    bottom = max([each[1] + each[3] for each in boxes])
    return left, top, right - left, bottom - top


def _around(box, other):
    return _around_all(box, ([other_box(box, other)],))


class Box:
    """What Rect, ZRect and Actor share. Its sums are ZRect's."""

    left, top = number(0, START), number(1, START)
    right, bottom = number(0, END), number(1, END)
    width, height = number(0, LENGTH), number(1, LENGTH)
    centerx, centery = number(0, MIDDLE), number(1, MIDDLE)
    topleft, midtop, topright = pair(START, START), pair(MIDDLE, START), pair(END, START)
    midleft, center, midright = pair(START, MIDDLE), pair(MIDDLE, MIDDLE), pair(END, MIDDLE)
    bottomleft, midbottom, bottomright = pair(START, END), pair(MIDDLE, END), pair(END, END)
    size = pair(LENGTH, LENGTH)

    colliderect = _body.colliderect
    collidepoint = _body.collidepoint
    move, move_ip = _as_new(moved), _in_place(moved)
    inflate, inflate_ip = _as_new(inflated), _in_place(inflated)
    clamp, clamp_ip = _as_new(clamped), _in_place(clamped)
    union, union_ip = _as_new(_around), _in_place(_around)
    unionall, unionall_ip = _as_new(_around_all), _in_place(_around_all)
    clip = _as_new(clipped)

    def copy(self):
        return made_like(self, box_of(self))

    def _made(self, *numbers):
        return ZRect(*numbers)

    def _other(self, *values):
        return other_box(self, values)

    def __iter__(self):
        return iter(box_of(self))

    def fit(self, *frame):
        x, y, room_across, room_down = self._other(*frame)
        shrink = max(self.width / room_across, self.height / room_down)
        width, height = self.width / shrink, self.height / shrink
        return made_like(self, (x + (room_across - width) / 2, y + (room_down - height) / 2, width, height))

    def normalize(self):
        if self.width < 0:
            self.left, self.width = self.right, -self.width
        if self.height < 0:
            self.top, self.height = self.bottom, -self.height

    def contains(self, *other):
        x, y, width, height = self._other(*other)
        across = self.left <= x < self.right and x + width <= self.right
        return across and self.top <= y < self.bottom and y + height <= self.bottom

    def collidelist(self, others):
        index = -1
        for other in others:
            index += 1
            if colliderect(self, other):
                return index
        return -1

    def collidelistall(self, others):
        return [index for index, other in enumerate(others) if colliderect(self, other)]

    def collidedictall(self, boxes, use_values=None):
        if use_values is None:
            use_values = not isinstance(self, WholeRect)
        return [item for item in boxes.items() if colliderect(self, item[1 if use_values else 0])]

    def collidedict(self, boxes, use_values=None):
        for item in self.collidedictall(boxes, use_values):
            return item


class _Rectangle(Box):
    __hash__ = None
    x, y, w, h = Box.left, Box.top, Box.width, Box.height
    __copy__ = Box.copy

    def __deepcopy__(self, memo):
        return self.copy()

    def __len__(self):
        return 4

    def __getitem__(self, index):
        return list(box_of(self))[index]

    def __bool__(self):
        return self.w != 0 and self.h != 0

    def __eq__(self, other):
        return box_of(self) == self._other(other)

    def __ne__(self, other):
        return not self == other

    def __lt__(self, other):
        return box_of(self) < self._other(other)

    def __le__(self, other):
        return box_of(self) <= self._other(other)

    def __gt__(self, other):
        return box_of(self) > self._other(other)

    def __ge__(self, other):
        return box_of(self) >= self._other(other)


class ZRect(_Rectangle):
    __init__ = _body.init_exact
    clip_ip = _in_place(clipped)
    rect = property(lambda self: self)

    def _made(self, *numbers):
        return type(self)(*numbers)

    def __repr__(self):
        x, y, width, height = box_of(self)
        return f"<{type(self).__name__} (x: {x}, y: {y}, w: {width}, h: {height})>"

    def __contains__(self, other):
        return self.collidepoint(*other) if len(other) == 2 else self.contains(*other)


class Rect(_Rectangle):
    __init__ = _body.init_whole

    def __new_attribute__(self, name):
        meant = nearest(name, _SETTABLE)
        hint = f"; did you mean '{meant}'?" if meant else ""
        raise AttributeError(f"'Rect' object has no attribute '{name}'{hint}")

    def __repr__(self):
        return "<rect(%d, %d, %d, %d)>" % box_of(self)

    def __eq__(self, other):
        try:
            return box_of(self) == self._other(other)
        except TypeError:
            return NotImplemented

    def __ne__(self, other):
        return not self == other

    def __setitem__(self, index, value):
        numbers = list(self)
        numbers[index] = value
        self.update(numbers)

    def __contains__(self, other):
        if isinstance(other, int):
            return other in box_of(self)
        try:
            return self.contains(other)
        except TypeError:
            raise TypeError("'in <pygame.Rect>' requires rect style object or int as left operand") from None

    def update(self, *values):
        self.left, self.top, self.width, self.height = self._other(*values)

    def fit(self, *frame):
        x, y, room_across, room_down = self._other(*frame)
        single = _body.single
        shrink = max(single(self.w / room_across), single(self.h / room_down))
        width, height = int(single(self.w / shrink)), int(single(self.h / shrink))
        return made_like(self, (x + int((room_across - width) / 2), y + int((room_down - height) / 2), width, height))


WholeRect = Rect
RECT_CLASSES = (WholeRect, ZRect)
