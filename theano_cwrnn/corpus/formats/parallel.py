"""Read parallel files: words in ``seq.in``, labels in ``seq.out`` and intents in ``label``."""

from pathlib import Path

from theano_cwrnn.corpus.sentence import Sentence
from theano_cwrnn.corpus.splits import Split
from theano_cwrnn.corpus.text import read_lines


def read_parallel(words: Path, labels: Path, intents: Path) -> Split:
    """A sentence a line."""
    rows = zip(*map(read_lines, (words, labels, intents)), strict=True)
    return tuple(
        Sentence(tuple(text.split()), tuple(tags.split()), words, line, intent.strip())
        for line, (text, tags, intent) in enumerate(rows, start=1)
        if text
    )
