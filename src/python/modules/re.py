"""re, without lookaround and backreferences. A pattern becomes a list of steps, which are tried with backtracking."""

IGNORECASE = I = 2  # noqa: E741
MULTILINE = M = 8
DOTALL = S = 16
_CONTROLS = {"n": "\n", "t": "\t", "r": "\r", "f": "\f", "v": "\v"}
_KINDS = {"d": str.isdecimal, "s": str.isspace, "w": lambda letter: letter.isalnum() or letter == "_"}
_REPEATS = {"*": (0, None), "+": (1, None), "?": (0, 1)}
# A step takes a letter, tests a place, notes where a group starts or ends, or goes on by one of several offsets.
_TAKE, _TEST, _NOTE, _FORK = range(4)
_compiled = {}


class error(Exception):
    pass


def _at_word_edge(text, at):
    return _KINDS["w"](text[at - 1 : at]) != _KINDS["w"](text[at : at + 1])


class _Reader:
    """Each part gives its steps, and whether they can pass without taking a letter."""

    def __init__(self, pattern, flags):
        self.pattern = self.rest = pattern
        self.flags = flags
        self.groups = 0
        self.names = {}

    def refuse(self):
        _unsupported(f"the regular expression {self.pattern!r}")

    def eat(self, mark):
        found = self.rest.startswith(mark)
        self.rest = self.rest.removeprefix(mark)
        return found

    def letter(self):
        letter, self.rest = self.rest[:1], self.rest[1:]
        return letter or self.refuse()

    def alternatives(self):
        steps, may_be_empty = [], True
        while self.rest[:1] not in ("", "|", ")"):
            more, is_optional = self.repeated(*self.item())
            steps += more
            may_be_empty &= is_optional
        if not self.eat("|"):
            return steps, may_be_empty
        others, is_optional = self.alternatives()
        return [(_FORK, [1, len(steps) + 2]), *steps, (_FORK, [len(others) + 1]), *others], may_be_empty or is_optional

    def repeated(self, steps, may_be_empty):
        counts, closing, after = self.rest[1:].partition("}")
        if self.rest[:1] in _REPEATS:
            least, most = _REPEATS[self.letter()]
        elif self.rest[:1] == "{" and closing and counts.replace(",", "", 1).isdecimal():
            least, most = int(counts.split(",")[0] or 0), counts.split(",")[-1]
            most, self.rest = int(most) if most else None, after
        else:
            return steps, may_be_empty
        if may_be_empty and most != 1 or most is not None and most < least:
            self.refuse()
        order = -1 if self.eat("?") else 1
        whole = steps * least
        if most is None:
            whole += [(_FORK, [1, len(steps) + 2][::order]), *steps, (_FORK, [-len(steps) - 1])]
        for left in range((most or least) - least, 0, -1):
            whole += [(_FORK, [1, left * (len(steps) + 1)][::order]), *steps]
        return whole, may_be_empty or least == 0

    def item(self):
        if self.eat("("):
            return self.group()
        by_line = self.flags & MULTILINE
        for mark, test in (
            ("^", lambda text, at: at == 0 or by_line and text[at - 1] == "\n"),
            ("$", lambda text, at: at == len(text) or text[at] == "\n" and (by_line or at + 1 == len(text))),
            ("\\A", lambda text, at: at == 0),
            ("\\Z", lambda text, at: at == len(text)),
            ("\\b", _at_word_edge),
        ):
            if self.eat(mark):
                return [(_TEST, test)], True
        if self.rest[0] in _REPEATS:
            self.refuse()
        if self.eat("."):
            return [(_TAKE, lambda letter: letter != "\n" or self.flags & DOTALL)], False
        return [(_TAKE, self.letter_set() if self.eat("[") else self.any_of([self.member()], True))], False

    def group(self):
        number = None
        if not self.eat("?:"):
            number = self.groups = self.groups + 1
            if self.eat("?P<"):
                name, _, self.rest = self.rest.partition(">")
                self.names[name] = number
        steps, may_be_empty = self.alternatives()
        if not self.eat(")"):
            self.refuse()
        return [(_NOTE, 2 * number), *steps, (_NOTE, 2 * number + 1)] if number else steps, may_be_empty

    def member(self):
        """A letter, or a test for a kind of letter."""
        if not self.eat("\\"):
            return self.letter()
        code = self.letter()
        if code.lower() in _KINDS:
            return lambda letter: _KINDS[code.lower()](letter) == code.islower()
        return _CONTROLS.get(code) or (self.refuse() if code.isalnum() else code)

    def letter_set(self):
        wanted = not self.eat("^")
        members = []
        while not (members and self.eat("]")):
            member = self.member()
            if not self.rest.startswith("-]") and self.eat("-"):
                last = self.member()
                if callable(member) or callable(last) or last < member:
                    self.refuse()
                member = lambda letter, first=member, last=last: first <= letter <= last
            members.append(member)
        return self.any_of(members, wanted)

    def any_of(self, members, wanted):
        def test(letter):
            for form in (letter.lower(), letter.upper()) if self.flags & IGNORECASE else letter:
                for member in members:
                    if member(form) if callable(member) else member == form:
                        return wanted
            return not wanted

        return test


class Match:
    def __init__(self, pattern, string, places):
        self.re = pattern
        self.string = string
        self._places = places

    def span(self, group=0):
        number = self.re.groupindex.get(group, group)
        if number not in range(self.re.groups + 1):
            raise IndexError("no such group")
        return self._places[2 * number : 2 * number + 2]

    def start(self, group=0):
        return self.span(group)[0]

    def end(self, group=0):
        return self.span(group)[1]

    def __getitem__(self, group, default=None):
        start, end = self.span(group)
        return default if end < 0 else self.string[start:end]

    def group(self, first=0, *others):
        return tuple([self[group] for group in (first, *others)]) if others else self[first]

    def groups(self, default=None):
        return tuple([self.__getitem__(number + 1, default) for number in range(self.re.groups)])

    def groupdict(self, default=None):
        return {name: self.__getitem__(name, default) for name in self.re.groupindex}

    def expand(self, template):
        letters = iter(template)
        return "".join([self._escaped(letters) if letter == "\\" else letter for letter in letters])

    def _escaped(self, letters):
        code = next(letters, "")
        if "1" <= code <= "9" and int(code) <= min(self.re.groups, 9):
            return self[int(code)] or ""
        return code if code == "\\" else _CONTROLS.get(code) or _unsupported(f"\\{code} in a replacement")

    def __repr__(self):
        return f"<re.Match object; span={self.span()}, match={self[0]!r:.50}>"


class Pattern:
    def __init__(self, pattern, flags):
        if not isinstance(pattern, str):
            raise TypeError("first argument must be string or compiled pattern")
        reader = _Reader(pattern, flags)
        self._steps = reader.alternatives()[0]
        if reader.rest or flags & ~(IGNORECASE | MULTILINE | DOTALL):
            reader.refuse()
        self.pattern, self.groups, self.groupindex = pattern, reader.groups, reader.names

    def _match_at(self, text, start, least_end):
        steps = self._steps
        untried = [(0, start, (-1,) * (2 * self.groups + 2))]
        while untried:
            index, at, places = untried.pop()
            while index < len(steps):
                kind, detail = steps[index]
                if kind == _FORK:
                    if len(detail) > 1:
                        untried.append((index + detail[1], at, places))
                    index += detail[0]
                    continue
                if kind == _NOTE:
                    places = (*places[:detail], at, *places[detail + 1 :])
                elif not (detail(text, at) if kind == _TEST else at < len(text) and detail(text[at])):
                    break
                at += kind == _TAKE
                index += 1
            if index == len(steps) and at >= least_end:
                return Match(self, text, (start, at, *places[2:]))

    def match(self, string, pos=0):
        return self._match_at(_checked(string), max(pos, 0), 0)

    def fullmatch(self, string, pos=0):
        return self._match_at(_checked(string), max(pos, 0), len(string))

    def finditer(self, string, pos=0):
        start = least_end = max(pos, 0)
        while start <= len(_checked(string)):
            if found := self._match_at(string, start, least_end):
                yield found
                # An empty match is not found twice.
                start, least_end = found.end(), found.end() + (found.end() == start)
            else:
                start += 1

    def search(self, string, pos=0):
        return next(self.finditer(string, pos), None)

    def findall(self, string, pos=0):
        rows = [found.groups("") or (found[0],) for found in self.finditer(string, pos)]
        return rows if self.groups > 1 else [row[0] for row in rows]

    def _pieces(self, string, most, between):
        pieces, end = [], 0
        for count, found in enumerate(self.finditer(string)):
            if most and count >= most:
                break
            pieces += [string[end : found.start()], *between(found)]
            end = found.end()
        return [*pieces, string[end:]]

    def split(self, string, maxsplit=0):
        return self._pieces(string, maxsplit, Match.groups)

    def sub(self, repl, string, count=0):
        replace = repl if callable(repl) else lambda found: found.expand(repl)
        return "".join(self._pieces(string, count, lambda found: [replace(found) or ""]))


def _checked(string):
    if not isinstance(string, str):
        raise TypeError(f"expected string or bytes-like object, got '{type(string).__name__}'")
    return string


def compile(pattern, flags=0):
    if not isinstance(pattern, Pattern) and (pattern, flags) not in _compiled:
        _compiled[pattern, flags] = Pattern(pattern, flags)
    return _compiled.get((pattern, flags), pattern)


def _by_pattern(method):
    return lambda pattern, string, flags=0: method(compile(pattern, flags), string)


match, fullmatch, search = _by_pattern(Pattern.match), _by_pattern(Pattern.fullmatch), _by_pattern(Pattern.search)
findall, finditer = _by_pattern(Pattern.findall), _by_pattern(Pattern.finditer)


def split(pattern, string, maxsplit=0, flags=0):
    return compile(pattern, flags).split(string, maxsplit)


def sub(pattern, repl, string, count=0, flags=0):
    return compile(pattern, flags).sub(repl, string, count)


def escape(pattern):
    return "".join(["\\" + letter if letter in "()[]{}?*+-|^$\\.&~# \t\n\r\v\f" else letter for letter in pattern])
