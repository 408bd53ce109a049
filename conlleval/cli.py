"""The conlleval command."""

import argparse
import json
import logging
import os
import sys
from collections.abc import Sequence

from conlleval.dialect import Dialect
from conlleval.errors import InputError
from conlleval.perl import PERL_RULES, PerlDialect, PerlScore
from conlleval.reader import STANDARD_INPUT, read_blocks
from conlleval.scores import Score, as_bytes
from conlleval.tags import TagTable
from conlleval.tally import score_blocks, score_blocks_strictly

INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    parser = _parser()
    options = parser.parse_intermixed_args(argv)
    if not options.files and sys.stdin.isatty():
        parser.error("name a file to score, or pipe one in")
    logging.basicConfig(format="conlleval: %(message)s")
    try:
        _print(_render(_score(options), options))
    except InputError as error:
        print(f"conlleval: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="conlleval",
        description="Score predicted chunks as the CoNLL shared tasks did. Each line holds one "
        "token and ends in its gold and its predicted tag. Empty lines divide sentences.",
    )
    add = parser.add_argument
    add("files", nargs="*", metavar="FILE", help="scored together (default: standard input)")
    add("-r", "--raw", action="store_true", help="tags have no prefix: each token is a chunk")
    add("-d", "--delimiter", help="character or regular expression (default: found from the file)")
    add("-o", "--outside", default="O", metavar="TAG", help="the tag outside chunks (default: O)")
    add = parser.add_mutually_exclusive_group().add_argument
    add("-l", "--latex", action="store_true", help="print the rows of a LaTeX table")
    add("--json", action="store_true", help="print JSON, with scores in percent")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--strict", action="store_true", help="an ill-formed chunk is no chunk")
    add("--perl", action="store_true", help="reproduce conlleval.pl, mistakes included")
    return parser


def _score(options: argparse.Namespace) -> Score:
    dialect_class = PerlDialect if options.perl else Dialect
    dialect = dialect_class(options.delimiter, options.raw, options.outside)
    tags = TagTable(dialect.parse_tag)
    blocks = read_blocks(options.files or [STANDARD_INPUT], dialect, tags)
    if options.perl:
        return PerlScore(**vars(score_blocks(blocks, tags, PERL_RULES)))
    return score_blocks_strictly(blocks, tags) if options.strict else score_blocks(blocks, tags)


def _render(score: Score, options: argparse.Namespace) -> str:
    if options.json:
        return json.dumps(score.as_dict(), indent=2) + "\n"
    return score.latex() if options.latex else score.report()


def _print(text: str) -> None:
    try:
        sys.stdout.buffer.write(as_bytes(text))
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        # A reader such as head has seen enough. Python would complain when flushing at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
