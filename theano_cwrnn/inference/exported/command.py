"""``python -m`` an exported package."""

import sys
from argparse import ArgumentParser
from contextlib import nullcontext
from io import BufferedReader
from pathlib import Path
from typing import cast

from conlleval.console import INTERRUPTED, explain, utf8_console, write_output
from theano_cwrnn.corpus.streams import arriving_lines
from theano_cwrnn.errors import UserError
from theano_cwrnn.inference.answering import DIALOGUES, ENCODING, THRESHOLD, answers, as_json
from theano_cwrnn.inference.predictor import Predictor


def main(tagger: Predictor, name: str) -> None:
    parser = ArgumentParser(f"python -m {name}", description="Print a line of JSON for each line.")
    parser.add_argument("file", nargs="?", default="-", help="Else standard input.")
    parser.add_argument("--dialogues", action="store_true", help=DIALOGUES)
    parser.add_argument("--threshold", type=float, default=0.0, help=THRESHOLD)
    parser.add_argument("--encoding", default="utf-8", help=ENCODING)
    parser.add_argument("--json", action="store_true", help="As it does anyway.")
    given = parser.parse_args()
    path, piped = given.file != "-" and Path(given.file), cast(BufferedReader, sys.stdin.buffer)
    try:
        with utf8_console(), path.open("rb") if path else nullcontext(piped) as stream:
            batches = arriving_lines(stream, path or "standard input", given.encoding)
            for batch in answers(tagger, batches, given.threshold, dialogues=given.dialogues):
                write_output("".join(f"{as_json(line)}\n" for line in batch).encode())
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except BrokenPipeError:  # A reader such as head has seen enough.
        sys.exit(1)
    except (UserError, OSError) as error:
        sys.exit(f"Error: {explain(error) if isinstance(error, OSError) else error}")
