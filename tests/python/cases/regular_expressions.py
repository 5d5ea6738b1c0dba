import re

patterns = [r"(\d+)", r"\w+", r"a*", r"a*?b", r"(a|ab)(c|bcd)?", r"^\s*(?P<key>[a-z_]+) ?= ?(.*)$", r"[^\W\d]{2,3}"]
patterns += [r"\b", r"(?:x|\.){2}", r"[]a-]+", r"\S{2,}?", r"x{,1}|,", r"(a)|(b)", r"\Aab|d\Z", r"a{b", r"(\w\w)+", ""]
texts = ["", "Ann 120, bo 7", "abcd", " lives = 3\nscore=x.x\n", "baaab-]a{b"]
for pattern in patterns:
    for text in texts:
        found = re.search(pattern, text)
        print(found, found and (found.groups(), found.groupdict()), re.match(pattern, text), re.fullmatch(pattern, text))
        print(re.findall(pattern, text, re.I | re.M), re.split(pattern, text, 3), repr(re.sub(pattern, "-", text)))

pair = re.compile(r"(?P<x>\d+),(\d+)(!)?")
found = pair.search("at 10,20.")
print(found.group(), found.group("x", 2), found[3], found.span(2), found.start(), found.end(3), found.groups(0))
print(pair.sub(r"\2\n\1\3", "1,2 3,4", 1), pair.sub(lambda it: it["x"] * 2, "1,2 3,4"), re.escape("a.b c_1"))
print([it.span() for it in re.finditer(pair, "1,2 3,4")], re.match("a.b", "a\nb"), re.match("a.b", "a\nb", re.DOTALL))
for mistake in lambda: found.group(4), lambda: re.search("a", 1), lambda: re.compile(1):
    try:
        mistake()
    except Exception as error:
        print(type(error).__name__, error)
print(pair.match("x1,2", 1), pair.search("1,2 3,4", 2), pair.findall("1,2 3,4", 2), pair.fullmatch("x1,2", 1))
