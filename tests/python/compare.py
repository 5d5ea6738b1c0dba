"""Compares fresh random expressions on `platlab trace --run` with CPython, and fails if any differs."""

import argparse
import subprocess
import sys
import tempfile
import warnings
from pathlib import Path

import expressions

BATCH = 1000


def on_platlab(platlab: str, sources: list[str]) -> list[str]:
    """Each result is printed after a mark, because the trace has lines of its own."""
    prelude = Path(__file__).with_name("prelude.py").read_text("utf-8")
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "expressions.py")
        program.write_text(prelude + "".join(f"print('=>', outcome(lambda: {line}))\n" for line in sources), "utf-8")
        command = [platlab, "trace", "--run", str(program), "--frames", "0"]
        run = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    lines = (run.stdout + run.stderr).split("\n")
    results = [line.partition("=> ")[2] for line in lines if "=> " in line]
    if len(results) != len(sources):
        sys.exit(f"platlab stopped at {sources[len(results)]}\n{run.stderr[-500:]}")
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("platlab")
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--count", type=int, default=20_000)
    given = parser.parse_args()
    warnings.simplefilter("ignore")
    sources = expressions.sample(given.seed, given.count)
    wrong = 0
    for start in range(0, len(sources), BATCH):
        batch = sources[start : start + BATCH]
        for source, found in zip(batch, on_platlab(given.platlab, batch), strict=True):
            if found != (wanted := expressions.result(source)):
                print(f"{source}\n  CPython: {wanted}\n  platlab: {found}")
                wrong += 1
    print(f"{len(sources) - wrong} of {len(sources)} expressions agree")
    sys.exit(1 if wrong else 0)


if __name__ == "__main__":
    main()
