"""Run the cases that have no result for this commit and processor, then print the tables."""

import argparse
import shutil
import sys
import time
from pathlib import Path

from benchmarks import results
from benchmarks.cases import all_cases
from benchmarks.processes import BenchmarkError
from benchmarks.report import report
from theano_cwrnn.errors import UserError
from theano_cwrnn.files import write_json


def main() -> int:
    parser = _parser()
    options = parser.parse_args()
    cases = all_cases(options.peers, options.theano, options.perl, options.theano_all)
    names = [case.name for case in cases]
    if unknown := sorted(set(options.only) - set(names)):
        parser.error(f"there is no case {unknown[0]}. There are: {', '.join(names)}")
    options.out.mkdir(parents=True, exist_ok=True)
    path, source = options.out / "bench.json", results.provenance(_command(options))
    done, failed = results.load(path), []
    wanted = options.only or [n for n in names if not results.is_current(done.get(n), source)]
    if kept := len(set(done) - set(wanted)):
        print(f"Keeping {kept} cases of {path}.", file=sys.stderr)
    for case in (case for case in cases if case.name in wanted):
        if case.measure is None:
            print(f"{case.name}: skipped, as it needs --perl", file=sys.stderr)
            continue
        began = time.monotonic()
        try:
            done[case.name] = {"figures": case.measure(), **source}
            print(f"{case.name}: done in {time.monotonic() - began:.0f} s", file=sys.stderr)
        except (BenchmarkError, UserError) as error:
            print(f"{case.name}: FAILED. {error}", file=sys.stderr)
            failed.append(case.name)
            done.pop(case.name, None)  # an older result must not stand in for it
        write_json(path, done)
    print(report(cases, done))
    if failed:
        print(f"Failed: {', '.join(failed)}", file=sys.stderr)
    return 1 if failed else 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    add = parser.add_argument
    add("--peers", type=_python, required=True, metavar="PYTHON", help="one with the peers")
    add("--theano", type=_python, required=True, metavar="PYTHON", help="one with Theano 1.0.5")
    add("--theano-all", action="store_true", help="run Theano on all ten of the thesis's models")
    add("--perl", type=_file, metavar="SCRIPT", help="conlleval.pl, to compare our scorer with")
    add("--only", nargs="+", default=[], metavar="NAME", help="rerun these, and keep the rest")
    add("--out", type=Path, default="runs/bench", metavar="DIR", help="default: %(default)s")
    return parser


def _python(name: str) -> str:
    return str(_file(shutil.which(name) or name))


def _file(name: str) -> Path:
    if not Path(name).is_file():
        raise argparse.ArgumentTypeError(f"there is no file {name}")
    return Path(name).absolute()  # resolving a link would leave its virtual environment


def _command(options: argparse.Namespace) -> str:
    """As typed, less this machine's paths."""
    words = ["python -m benchmarks --peers PYTHON --theano PYTHON"]
    words += ["--theano-all"] if options.theano_all else []
    words += ["--perl conlleval.pl"] if options.perl else []
    return " ".join([*words, "--only", *options.only] if options.only else words)


if __name__ == "__main__":
    sys.exit(main())
