"""Seeded random expressions, and what CPython makes of an expression."""

import random
import re

import prelude

# In a form, a capital letter in angle brackets stands for a smaller expression of that kind:
# Int, Float, Number, Text, List, Bool or Anything. The other letters have only leaves.
LEAVES = {
    "I": "0 1 2 3 7 -1 -5 10 60 255 -1000 True 4294967296 9223372036854775807 -9223372036854775808 10**25".split(),
    "F": "0.0 -0.0 0.5 -0.5 1.0 2.5 0.1 -7.25 2.675 1e-7 1e16 123456.789 1e308 math.inf".split(),
    "T": ["''", "'a'", "'an'", "'banana'", "' Hi there '", "'é,ß'", "'12'", "'-3.5'", '"it\'s"', r"'a\tb\n'"],
    "L": ["[]", "[1]", "[3, 1, 2]", "[0.5, -1, True]", "[8, 16, 0, 8, -2]", "['b', 'a']", "[(1, 2), (0, 5)]"],
    "B": ["True", "False"],
    "A": ["None", "()", "(1, 2)", "{}", "{'a': 1}", "{1, 9}", "range(4)"],
    "S": "-3 -2 -1 0 1 2 3 5".split(),
    "O": "+ - * // %".split(),
    "C": "< <= == != > >=".split(),
}
FORMS = {
    "I": "<I> <O> <I>; <I> ** abs(<S>); <I> << <S>; <I> >> <S>; <I> & <I>; <I> | <I>; <I> ^ <I>; ~<I>; -<I>; abs(<I>);"
    "int(<N>); int(<T>); round(<N>); round(<I>, <S>); len(<T>); len(<L>); math.floor(<N>); math.ceil(<N>);"
    "<T>.find(<T>); <T>.rfind(<T>, <S>); <T>.count(<T>, <S>, <S>); <L>.count(<N>); math.gcd(<I>, <I>); hash(<I>)",
    "F": "<F> <O> <N>; <N> <O> <F>; <N> / <N>; <F> ** abs(<S>); -<F>; float(<I>); float(<T>); round(<F>, <S>);"
    "math.sqrt(<N>); math.hypot(<N>, <N>); math.fmod(<N>, <N>); math.radians(<N>); math.degrees(<N>)",
    "T": "<T> + <T>; <T> * <S>; <T>[<S>]; <T>[<S>:<S>]; <T>[<S>::<S>]; str(<A>); repr(<A>); <T>.upper(); <T>.title();"
    "<T>.strip(); <T>.rstrip(<T>); <T>.replace(<T>, <T>); <T>.join(<L>); <T>.center(9); <T>.zfill(<S>);"
    "format(<N>, <P>); format(<T>, <P>); '{}-{!r:>6}'.format(<A>, <A>); <Q> % (<N>,); <Q> % (<A>,)",
    "L": "<L> + <L>; <L> * <S>; <L>[<S>:<S>]; <L>[<S>:<S>:<S>]; [<A>, <A>]; sorted(<L>); list(<T>); <T>.split();"
    "<T>.split(<T>); <T>.rsplit(None, <S>); list(range(<S>, <S>, <S>)); list(zip(<L>, <T>)); list(reversed(<L>));"
    "[x - <N> for x in <L> if x]; list(divmod(<N>, <N>)); list({<I>, <I>, <S>, <S>})",
    "B": "<N> <C> <N>; <T> <C> <T>; <L> <C> <L>; <A> <C> <A>; <N> <C> <N> <C> <N>; not <A>; <A> in <L>; <A> in <A>;"
    "<T>.startswith(<T>, <S>); <T>.isdigit(); <T>.islower(); any(<L>); isinstance(<A>, int)",
    "A": "<I>; <F>; <T>; <L>; <B>; <A> and <A>; <A> or <A>; <A> if <B> else <A>; <A> + <A>; <A> - <A>; <A>[<A>];"
    "min(<L>); max(<N>, <N>); sum(<L>); tuple(<L>); dict(enumerate(<L>)); len(<A>); abs(<A>); {<A>: <A>}",
}
SPEC_PARTS = {
    "P": ["< > ^ = *^ 0>", "+ -", "#", "0", "1 8 12", ", _", ".0 .2 .17", "d f e g % x b s G"],
    "Q": ["- 0", "+", "#", "1 8", ".0 .3"],
}


def expression(chance: random.Random, kind: str, depth: int) -> str:
    if kind in SPEC_PARTS:
        spec = "".join(chance.choice(part.split()) for part in SPEC_PARTS[kind] if chance.random() < 0.35)
        return repr(spec if kind == "P" else f"%{spec}{chance.choice('dsrfegx')}")
    if kind == "N":
        kind = chance.choice("IF")
    if depth == 0 or kind not in FORMS:
        leaf = chance.choice(LEAVES[kind])
        return f"({leaf})" if kind in "IF" and not leaf.isalnum() else leaf
    form = chance.choice(FORMS[kind].split(";")).strip()
    return "(" + re.sub("<([A-Z])>", lambda hole: expression(chance, hole[1], chance.randrange(depth)), form) + ")"


def sample(seed: int, size: int) -> list[str]:
    chance = random.Random(seed)
    return [expression(chance, chance.choice("IFTTLBA"), 3) for _ in range(size)]


def result(source: str) -> str:
    return prelude.outcome(eval(f"lambda: ({source})", vars(prelude)))
