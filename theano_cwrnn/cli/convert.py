"""``cwrnn convert``"""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from theano_cwrnn.cli import options
from theano_cwrnn.cli.display import say, warn
from theano_cwrnn.corpus import Reading
from theano_cwrnn.corpus.loading import load_contents, title_of
from theano_cwrnn.corpus.schemes import SCHEMES, from_iob2
from theano_cwrnn.corpus.writing.output import SUFFIXES, file_content
from theano_cwrnn.errors import UserError
from theano_cwrnn.files import write_atomically


@options.with_reading
def convert(
    data: Annotated[list[str], Argument(metavar="IN", help="A corpus, or files and folders.")],
    out: Annotated[Path, Argument(metavar="OUT", help=f"A new file: {', '.join(SUFFIXES)}.")],
    scheme: Annotated[str | None, Option(help=f"Relabel as {', '.join(SCHEMES)}.")] = None,
    split: Annotated[str | None, Option(help="Write only train, valid or test.")] = None,
    force: Annotated[bool, Option("--force", help="Replace OUT if it exists.")] = False,
    fold: options.Fold = 0,
    *,
    reading: Reading,
) -> None:
    """Write a corpus in the format that OUT's suffix names."""
    if (out.exists() or out.is_symlink()) and not force:
        raise UserError(f"{out} exists. Choose another name, or replace it with --force.")
    if scheme and scheme.upper() not in SCHEMES:
        raise UserError(f"There is no --scheme {scheme!r}. Use one of {', '.join(SCHEMES)}.")
    source = load_contents(data, fold=fold, reading=reading)
    warn(source.remarks)
    splits = source.splits
    if split:
        if not source.divided:
            raise UserError(f"{title_of(data)} is not divided into splits. Leave out --split.")
        if split not in splits:
            raise UserError(f"There is no --split {split!r}. The data has {', '.join(splits)}.")
        splits = {split: splits[split]}
    if any(sentence.transcript for sentence in source.sentences):
        say("What a recogniser heard is written without its transcript, unless it has no words.")
        splits = {
            name: tuple(replace(s, transcript=None) for s in sentences if s.words)
            for name, sentences in splits.items()
        }
    if scheme:
        splits = {
            name: tuple(replace(s, labels=from_iob2(s.labels, scheme.upper())) for s in sentences)
            for name, sentences in splits.items()
        }
    content, remarks = file_content(replace(source, splits=splits), out)
    write_atomically(out, content)
    warn(remarks)
    say(f"Sentences written to {out}: {sum(map(len, splits.values())):,}.")
