"""The conlleval command."""

import argparse
import json
import logging
import sys
from collections.abc import Sequence

from conlleval.console import INTERRUPTED, explain, utf8_console, write_output
from conlleval.dialect import Dialect
from conlleval.errors import InputError
from conlleval.perl import PERL_RULES, PerlDialect, PerlScore, misscored_labels
from conlleval.reader import STANDARD_INPUT, read_blocks
from conlleval.scores import Score, as_bytes
from conlleval.tags import TagTable
from conlleval.tally import score_blocks, score_blocks_strictly

logger = logging.getLogger(__name__)


def main(argv: Sequence[str] | None = None) -> int:
    try:
        with utf8_console():
            _run(argv)
    except InputError as error:
        return _fail(str(error))
    except BrokenPipeError:  # A reader such as head has seen enough.
        pass
    except OSError as error:
        return _fail(explain(error))
    except MemoryError:
        return _fail("out of memory; close other programs, or allow this one more")
    except KeyboardInterrupt:
        return _fail("stopped; repeat the command to score from the start", INTERRUPTED)
    return 0


def _run(argv: Sequence[str] | None) -> None:
    parser = _parser()
    options = parser.parse_intermixed_args(argv)
    if not options.files and sys.stdin.isatty():
        parser.error("name a file to score, or pipe one in")
    logging.basicConfig(format="conlleval: %(message)s")
    score = _score(options)
    if score.tokens and not score.gold:
        logger.warning("the gold (second-last) column has no chunks, so F1 is 0 for any prediction")
    write_output(as_bytes(_render(score, options)))


def _fail(message: str, status: int = 1) -> int:
    print(f"conlleval: {message}", file=sys.stderr)
    return status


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
        score = PerlScore(**vars(score_blocks(blocks, tags, PERL_RULES)))
        if labels := misscored_labels(tags.label_ids, raw=options.raw):
            examples = ", ".join(repr(label[:40]) for label in labels[:3])
            logger.warning("conlleval.pl mis-scores tags such as %s; leave out --perl", examples)
        return score
    return score_blocks_strictly(blocks, tags) if options.strict else score_blocks(blocks, tags)


def _render(score: Score, options: argparse.Namespace) -> str:
    if options.json:
        mode = "perl" if options.perl else "strict" if options.strict else "default"
        return json.dumps({"mode": mode, "raw": options.raw, **score.as_dict()}, indent=2) + "\n"
    return score.latex() if options.latex else score.report()
