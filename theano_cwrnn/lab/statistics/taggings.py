"""Taggings of the same sentences, from prediction files or from trained runs."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest
from pathlib import Path
from typing import NamedTuple

import conlleval
from conlleval.dialect import Dialect
from conlleval.reader import read_pages
from conlleval.tags import TagTable
from theano_cwrnn.corpus import CORPUS_NAMES, Reading, load_test_sentences
from theano_cwrnn.errors import UserError


class _Word(NamedTuple):
    text: str  # empty in a file of only two columns
    gold: str
    first: bool

    def matches(self, other: "_Word") -> bool:
        same_text = self.text == other.text or not (self.text and other.text)
        return same_text and (self.gold, self.first) == (other.gold, other.first)


@dataclass(frozen=True)
class Tagging:
    """One run's labels beside the gold ones. ``data`` is what a run's folder was given to tag."""

    path: Path
    sentences: Sequence[conlleval.Sentence]
    data: str | None = None
    intents: Sequence[tuple[str | None, str | None]] = ()  # gold and predicted. Files have none

    def counts(self) -> list[list[int]]:
        """Correct, predicted and gold chunks in each sentence."""
        _, gold, predicted = zip(*self.sentences, strict=True)
        return list(conlleval.sentence_counts(gold, predicted).tolist())

    def intent_counts(self) -> list[list[int]]:
        """Like `counts`, so that their F1 is the accuracy, for the sentences with an intent."""
        return [[gold == found, 1, 1] for gold, found in self.intents if gold and found]

    def check_same_sentences(self, other: "Tagging") -> None:
        """Refuse, at the first word where the two part."""
        for index, (ours, theirs) in enumerate(zip_longest(self._words(), other._words())):
            if not (ours and theirs and ours.matches(theirs)):
                raise UserError(
                    f"{other._describe(index, theirs)}, but {self._describe(index, ours)}. "
                    "Give taggings of the same sentences and gold labels, in the same order."
                )

    def _words(self) -> Iterator[_Word]:
        for words, gold, _ in self.sentences:
            yield from map(_Word, words, gold, (i == 0 for i in range(len(gold))))

    def _describe(self, index: int, word: _Word | None) -> str:
        if word is None:
            return f"{self._place(index - 1)} is the last word"
        verb = "starts a sentence with" if word.first else "goes on with"
        return f"{self._place(index)} {verb} {f'{word.text} {word.gold}'.strip()!r}"

    def _place(self, index: int) -> str:
        if self.data:
            return f"word {index + 1:,} of {self.data} (tagged by {self.path})"
        return f"{self.path}, line {next(islice(_lines_with_words(self.path), index, None))}"


def is_run(path: Path) -> bool:
    """Whether this is the folder of a ``cwrnn train``."""
    return (path / "config.json").is_file() or any(path.glob("*.safetensors"))


def seeds_in(side: Path) -> list[Path]:
    """A file or a run is one seed. Any other folder holds one for each seed."""
    if not side.exists():
        raise UserError(f"There is no {side}. Give a run's folder or a file of predictions.")
    if not side.is_dir() or is_run(side):
        return [side]
    if any(side.glob("*.json")):
        raise UserError(
            f"{side} holds a whole experiment. Copy each model's prediction files, "
            "trials/MODEL-seed*.txt, into a folder of their own, and compare those."
        )
    if seeds := sorted(path for path in side.iterdir() if not path.name.startswith(".")):
        return seeds
    raise UserError(f"{side} is empty. Put a prediction file in it for each seed.")


def read_tagging(path: Path, data: str | None, reading: Reading | None = None) -> Tagging:
    """Read a prediction file, or have a run tag ``data``."""
    tagging = _tag(path, data or _corpus_of(path), reading) if is_run(path) else _read(path)
    if len(tagging.sentences) < 2:
        raise UserError(
            f"{tagging.data or path} has fewer than two sentences, so there is nothing to test. "
            "Give a word, its gold tag and its predicted tag a line, and a blank line after "
            "each sentence."
        )
    return tagging


def _read(path: Path) -> Tagging:
    return Tagging(path, conlleval.read_sentences(path))


def _tag(run: Path, data: str, reading: Reading | None) -> Tagging:
    sentences = load_test_sentences(data, reading=reading)

    from theano_cwrnn.tagger import Tagger  # files need no compiler

    evaluation = Tagger.load(run).evaluate(sentences)
    tagged = [
        conlleval.Sentence(list(sentence.words), list(sentence.labels), list(labels))
        for sentence, labels in zip(sentences, evaluation.labels, strict=True)
    ]
    pairs = zip(sentences, evaluation.predictions, strict=True)
    return Tagging(run, tagged, data, [(gold.intent, found.intent) for gold, found in pairs])


def _corpus_of(run: Path) -> str:
    try:
        name = json.loads((run / "config.json").read_bytes())["corpus"]
    except (OSError, KeyError, TypeError, ValueError):
        name = None
    if name in CORPUS_NAMES:
        return str(name)
    raise UserError(f"{run} names no corpus with a test split. Say what to tag with --data.")


def _lines_with_words(path: Path) -> Iterator[int]:
    tags = TagTable()
    for page in read_pages(str(path), Dialect()):
        yield from (page.first_number + i for i in range(len(page.lines)) if page.token(i, tags))
