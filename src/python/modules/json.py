_ESCAPES = {'"': '"', "\\": "\\", "b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t"}
_ESCAPED = {character: "\\" + letter for letter, character in _ESCAPES.items()}
_WORDS = {"null": None, "true": True, "false": False}
_WORDS.update({word: float(word) for word in ("NaN", "Infinity", "-Infinity")})
_SPELLINGS = {repr(value): word for word, value in _WORDS.items()}


class JSONDecodeError(ValueError):
    __module__ = "json.decoder"

    def __init__(self, msg, doc, pos):
        self.msg, self.doc, self.pos = msg, doc, pos
        self.lineno = 1 + doc[:pos].count("\n")
        self.colno = pos - doc[:pos].rfind("\n")
        super().__init__(f"{msg}: line {self.lineno} column {self.colno} (char {pos})")


class decoder:
    """Stands for the module from which programs often take the error's name."""

    JSONDecodeError = JSONDecodeError


def _escaped(character, ensure_ascii):
    code = ord(character)
    if character in _ESCAPED:
        return _ESCAPED[character]
    if 32 <= code < 127 or (code >= 127 and not ensure_ascii):
        return character
    if code > 0xFFFF:
        return f"\\u{0xD7C0 + (code >> 10):x}\\u{0xDC00 + code % 1024:x}"
    return f"\\u{code:04x}"


def dumps(obj, *, indent=None, separators=None, sort_keys=False, ensure_ascii=True, default=None, **others):
    for name in others:
        _unsupported(f"json.dumps with {name}")
    comma, colon = separators or (", " if indent is None else ",", ": ")
    step = " " * indent if isinstance(indent, int) else indent or ""

    def write_key(key):
        if key is not None and not isinstance(key, (str, int, float)):
            raise TypeError(f"keys must be str, int, float, bool or None, not {type(key).__name__}")
        return write(key, "") if isinstance(key, str) else f'"{write(key, "")}"'

    def write(value, margin):
        if isinstance(value, str):
            return '"' + "".join([_escaped(character, ensure_ascii) for character in value]) + '"'
        if value is None or isinstance(value, (bool, float)):
            return _SPELLINGS.get(repr(value), repr(value))
        if isinstance(value, int):
            return repr(int(value))
        inner = margin + step
        if isinstance(value, dict):
            entries = sorted(value.items()) if sort_keys else value.items()
            ends, parts = "{}", [write_key(key) + colon + write(item, inner) for key, item in entries]
        elif isinstance(value, (list, tuple)):
            ends, parts = "[]", [write(item, inner) for item in value]
        elif default:
            return write(default(value), margin)
        else:
            raise TypeError(f"Object of type {type(value).__name__} is not JSON serializable")
        return ends[0] + inner + (comma + inner).join(parts) + margin + ends[1] if parts else ends

    return write(obj, "" if indent is None else "\n")


class _Reader:
    def __init__(self, text):
        self.text = text
        self.characters = [*text, ""]
        self.at = 0

    def fail(self, message, at=None):
        raise JSONDecodeError(message, self.text, self.at if at is None else at)

    def skip(self, allowed):
        start = self.at
        while self.characters[self.at] and self.characters[self.at] in allowed:
            self.at += 1
        return self.at > start

    def ahead(self, count):
        return "".join(self.characters[self.at : self.at + count])

    def eat(self, word):
        self.skip(" \t\r\n")
        found = self.ahead(len(word)) == word
        self.at += len(word) if found else 0
        return found

    def value(self):
        if self.eat('"'):
            return self.string()
        if self.eat("["):
            return self.items(self.value, "]")
        if self.eat("{"):
            return dict(self.items(self.entry, "}"))
        if self.ahead(2).lstrip("-")[:1].isdigit():
            return self.number()
        for word, meaning in _WORDS.items():
            if self.eat(word):
                return meaning
        self.fail("Expecting value")

    def items(self, read, closing):
        found = []
        while not self.eat(closing):
            if found and not self.eat(","):
                self.fail("Expecting ',' delimiter")
            found.append(read())
        return found

    def entry(self):
        if not self.eat('"'):
            self.fail("Expecting property name enclosed in double quotes")
        key = self.string()
        if not self.eat(":"):
            self.fail("Expecting ':' delimiter")
        return key, self.value()

    def number(self):
        start = self.at
        self.eat("-")
        if not self.eat("0"):
            self.skip("0123456789")
        whole = self.at
        for marks in (["."], ["e+", "e-", "e"]):
            for mark in marks:
                ahead = self.ahead(len(mark) + 1).lower()
                if ahead[:-1] == mark and ahead[-1].isdigit():
                    self.at += len(mark)
                    self.skip("0123456789")
                    break
        return (int if self.at == whole else float)("".join(self.characters[start : self.at]))

    def string(self):
        start = self.at - 1
        found = []
        while (character := self.characters[self.at]) != '"':
            if not character:
                self.fail("Unterminated string starting at", start)
            if character < " ":
                self.fail("Invalid control character at")
            self.at += 1
            found.append(self.escape() if character == "\\" else character)
        self.at += 1
        return "".join(found)

    def escape(self):
        letter = self.characters[self.at]
        if letter != "u" and letter != "/" and letter not in _ESCAPES:
            self.fail("Invalid \\escape", self.at - 1)
        self.at += 1
        if letter != "u":
            return _ESCAPES.get(letter, letter)
        code = self.code_unit()
        if 0xD800 <= code < 0xDC00 and self.ahead(2) == "\\u":
            self.at += 2
            code = ((code - 0xD7C0) << 10) + self.code_unit() % 1024
        return chr(code)

    def code_unit(self):
        digits = self.ahead(4)
        if len(digits) < 4 or digits.lower().strip("0123456789abcdef"):
            self.fail("Invalid \\uXXXX escape", self.at - 1)
        self.at += 4
        return int(digits, 16)


def loads(s, **others):
    for name in others:
        _unsupported(f"json.loads with {name}")
    if not isinstance(s, str):
        raise TypeError(f"the JSON object must be str, bytes or bytearray, not {type(s).__name__}")
    reader = _Reader(s)
    if s.startswith("\ufeff"):
        reader.fail("Unexpected UTF-8 BOM (decode using utf-8-sig)")
    value = reader.value()
    reader.skip(" \t\r\n")
    if reader.at < len(s):
        reader.fail("Extra data")
    return value


def dump(obj, fp, **options):
    fp.write(dumps(obj, **options))


def load(fp, **options):
    return loads(fp.read(), **options)
