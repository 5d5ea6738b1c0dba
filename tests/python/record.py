"""Records what CPython 3.11 does with the cases in this folder, for `cargo test` to compare with.

With --check, changes nothing and fails if a recording is out of date.
"""

import argparse
import re
import sys
import warnings
from pathlib import Path

HERE = Path(__file__).parent


def syntax_verdict(source: str) -> str:
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(source, "case.py", "exec", dont_inherit=True)
    except SyntaxError as error:
        return f"{type(error).__name__} on line {error.lineno}: {error.msg}"
    return "accepted"


def syntax_cases() -> str:
    """Each program in syntax.txt is followed by a line of `#> ` and its verdict."""
    sources = re.split(r"(?m)^#> .*\n", (HERE / "syntax.txt").read_text("utf-8"))[:-1]
    return "".join(f"{source}#> {syntax_verdict(source)}\n" for source in sources)
