"""Print a results file's tables as reStructuredText, timing nothing."""

import argparse
from pathlib import Path

from benchmarks import results
from benchmarks.cases import all_cases
from benchmarks.report import report

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.tables", description=__doc__)
    parser.add_argument("file", type=Path, help="such as results/bench.json")
    if not (saved := results.load(file := parser.parse_args().file)):
        parser.error(f"there are no results in {file}")
    print(report(all_cases(peers="", theano="", perl=None, theano_all=False), saved), end="")
