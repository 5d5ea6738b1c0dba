"""Records what CPython 3.11 does with the cases in this folder, for `cargo test` to compare with.

With --check, changes nothing and fails if a recording is out of date.
"""

import argparse
import contextlib
import io
import multiprocessing
import re
import runpy
import shutil
import sys
import tempfile
import traceback
import warnings
from collections.abc import Iterator
from pathlib import Path

import expressions
import known

HERE = Path(__file__).resolve().parent
RESULT = "  #> "
SAMPLE_SEED = 1
SAMPLE_SIZE = 1000


def syntax_verdict(source: str) -> str:
    try:
        compile(source, "case.py", "exec", dont_inherit=True)
    except SyntaxError as error:
        return f"{type(error).__name__} on line {error.lineno}: {error.msg}"
    return "accepted"


def syntax_cases(path: Path) -> str:
    """Each program in the file is followed by a line of `#> ` and its verdict."""
    sources = re.split(r"(?m)^#> .*\n", path.read_text("utf-8"))[:-1]
    return "".join(f"{source}#> {syntax_verdict(source)}\n" for source in sources)


def with_results(lines: list[str]) -> str:
    sources = [line.partition(RESULT)[0] for line in lines]
    return "".join(f"{source}{RESULT}{expressions.result(source)}\n" for source in sources)


def transcript(case: Path) -> str:
    """What a case prints, and how it crashes. It runs in a copy of its folder, because it may write."""
    printed = io.StringIO()
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder), contextlib.redirect_stdout(printed):
        shutil.copytree(case.parent, folder, dirs_exist_ok=True)
        sys.path.insert(0, folder)
        try:
            runpy.run_path(case.name, run_name="__main__")
        except BaseException as error:
            own = [call for call in traceback.extract_tb(error.__traceback__) if call.filename == case.name]
            print(f"line {own[-1].lineno}: {type(error).__name__}: {error}".removesuffix(": "))
    return printed.getvalue()


def recordings() -> Iterator[tuple[Path, str]]:
    yield HERE / "syntax.txt", syntax_cases(HERE / "syntax.txt")
    yield HERE / "random.txt", with_results(expressions.sample(SAMPLE_SEED, SAMPLE_SIZE))
    yield HERE.parent.parent / "src/python/known.txt", known.listing()
    for table in sorted(HERE.glob("expressions/*.txt")):
        yield table, with_results(table.read_text("utf-8").splitlines())
    for case in sorted(HERE.glob("cases/*.py")):
        with multiprocessing.Pool(1) as fresh_process:
            yield case.with_suffix(".out"), fresh_process.apply(transcript, [case])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    check = parser.parse_args().check
    if sys.version_info[:2] != (3, 11):
        sys.exit("The recordings are of CPython 3.11. Run this with that version.")
    warnings.simplefilter("ignore")
    stale = {path: text for path, text in recordings() if not path.exists() or path.read_text("utf-8") != text}
    if check and stale:
        sys.exit(f"Out of date, so run {sys.argv[0]}: {', '.join(path.name for path in stale)}")
    for path, text in stale.items():
        path.write_text(text, "utf-8")
        print("recorded", path.name)


if __name__ == "__main__":
    main()
