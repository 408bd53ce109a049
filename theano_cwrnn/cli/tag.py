"""``cwrnn tag``"""

import os
import sys
from contextlib import nullcontext
from io import BufferedReader
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

from typer import Argument, Option

from conlleval.console import write_output
from theano_cwrnn.cli import options, tag_output
from theano_cwrnn.cli.display import on_interrupt, on_lack_of_memory, say, working
from theano_cwrnn.corpus.streams import arriving_lines
from theano_cwrnn.errors import UserError
from theano_cwrnn.inference import answering

if TYPE_CHECKING:
    from theano_cwrnn.tagger import Tagger


def tag(
    folder: options.Run,
    file: Annotated[
        Path | None, Argument(metavar="FILE", help="A sentence a line; else standard input.")
    ] = None,
    as_json: options.Json = False,
    conll: Annotated[bool, Option("--conll", help="Print a token and its label a line.")] = False,
    dialogues: Annotated[bool, Option("--dialogues", help=answering.DIALOGUES)] = False,
    threshold: Annotated[float, Option(min=0, max=1, help=answering.THRESHOLD)] = 0,
    encoding: Annotated[str, Option(help=answering.ENCODING)] = "utf-8",
    code: options.Code = None,
) -> None:
    """Find the slots in lines of raw text, and answer each line as it arrives."""
    if as_json and conll:
        raise UserError("Choose one of --json and --conll.")
    coloured = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    inline = tag_output.with_colours if coloured else tag_output.with_brackets
    layout = answering.as_json if as_json else tag_output.as_conll if conll else inline
    path = None if file == Path("-") else file
    if path and not os.path.exists(path):  # noqa: PTH110  (Path.exists raises on a name too long)
        raise UserError(
            f"There is no file {str(path)!r}. To tag text, pipe it in: "
            'echo "some text" | cwrnn tag DIR'
        )
    answered = 0
    with (
        path.open("rb") if path else nullcontext(cast(BufferedReader, sys.stdin.buffer)) as stream,
        on_interrupt(lambda: f"Stopped. To go on, tag the input from line {answered + 1}."),
        on_lack_of_memory("Close other programs, or break long lines into shorter ones."),
    ):
        tagger = _ready_tagger(folder)
        if stream.isatty():
            say("Type a line. Ctrl-D ends.")
        batches = arriving_lines(stream, path or "standard input", encoding)
        for batch in answering.answers(tagger, batches, threshold, dialogues=dialogues):
            answers = [layout(line) + "\n" for line in batch]
            write_output("".join(answers).encode())
            answered += len(answers)


def _ready_tagger(folder: Path) -> "Tagger":
    from theano_cwrnn.tagger import Tagger

    tagger = Tagger.load(folder)
    notice = working("Loading. A model's first use compiles it.")
    with notice if sys.stderr.isatty() else nullcontext():
        tagger.tag("ready")
    return tagger
