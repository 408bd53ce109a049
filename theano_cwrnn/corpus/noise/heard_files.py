"""The file of ``--heard``: on each line a transcript, and what a speech recogniser made of it."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from theano_cwrnn.corpus.noise.alignment import as_heard
from theano_cwrnn.corpus.phrase_tables import PhraseTable, Row
from theano_cwrnn.corpus.reading.rows.cells import TITLE_ROWS
from theano_cwrnn.corpus.sentence import Sentence
from theano_cwrnn.corpus.splits import Split
from theano_cwrnn.corpus.text_files import counted, excerpt, problem_at
from theano_cwrnn.corpus.tokens import composed
from theano_cwrnn.errors import UserError

HEADINGS = {"heard", "recognised", "recognized", "hypothesis", "hyp", "asr", "stt", "prediction"}
LAYOUT = (
    "On each line of a CSV or TSV file, put a sentence of the labelled data and what the "
    "recogniser heard. With more than two columns, name that one heard."
)


@dataclass(frozen=True)
class Heard:
    """The recogniser's texts, by the `_key` of their transcript."""

    texts: dict[str, list[str]]
    remarks: Sequence[str]

    @classmethod
    def read(cls, path: Path, sentences: Iterable[Sentence], encoding: str = "utf-8") -> "Heard":
        """The column of transcripts is the one that has the most of these sentences."""
        if path.suffix.lower() in (".xlsx", ".json", ".jsonl"):
            raise UserError(f"--heard cannot read {path}. {LAYOUT}")
        keys = {_key("".join(sentence.words)) for sentence in sentences} - {""}
        rows = PhraseTable(path, encoding, "transcript", "recognised text").rows
        texts: dict[str, list[str]] = {}
        strangers = []
        for line, said, heard in _pairs(path, rows, keys):
            if (key := _key(said)) in keys:
                texts.setdefault(key, []).append(heard)
            else:
                strangers.append(f"line {line}, {excerpt(said)}")
        if not texts:
            raise UserError(f"{path} has no column of transcripts that the data has. {LAYOUT}")
        remarks = [f"{path} has what was heard of {counted(len(texts), 'sentence')}."]
        if strangers:
            remarks.append(
                f"{path}: the labelled data lacks {counted(len(strangers), 'transcript')}, which "
                f"cannot be used. The first is on {strangers[0]}."
            )
        return cls(texts, remarks)

    def of(self, sentences: Iterable[Sentence], split: Callable[[str], Sequence[str]]) -> Split:
        """What was heard of these, with their labels. One that is there twice counts once."""
        found = []
        for (key, turn), said in {(_key("".join(s.words)), s.turn): s for s in sentences}.items():
            for text in self.texts.get(key, [])[: 1 if turn else None]:  # a turn is said once
                found.append(replace(as_heard(said, split(text)), turn=said.apart("heard").turn))
        return tuple(found)


def _pairs(path: Path, rows: list[Row], keys: Container[str]) -> Iterator[tuple[int, str, str]]:
    found = Counter(i for _, cells in rows for i, cell in enumerate(cells) if _key(cell) in keys)
    if not found:
        raise UserError(f"No line of {path} has a sentence of the labelled data. {LAYOUT}")
    named = (
        (line, len(cells), i)
        for line, cells in rows[:TITLE_ROWS]
        for i, cell in enumerate(cells)
        if len(cells) > 1 and _key(cell).removesuffix("text") in HEADINGS
    )
    header, width, heard = next(named, (0, 2, None))
    said = min({*found, 0, 1} - {heard}, key=lambda i: (-found[i], i))
    heard = 1 - said if heard is None else heard
    if all(len(cells) < 2 for _, cells in rows):
        raise UserError(f"{path} has one column, or a separator that is not known. {LAYOUT}")
    for line, cells in rows:
        if len(cells) > width:
            remedy = f"{LAYOUT} Quote a text that holds the separator."
            raise problem_at(path, line, f"there are {len(cells)} columns. {remedy}")
        if line > header:
            cells = cells + [""] * width  # the recogniser may have heard nothing
            yield line, cells[said], cells[heard]


def _key(text: str) -> str:
    """Case, spaces and punctuation do not tell transcripts apart."""
    import regex

    joined = "".join(composed(text).casefold().split())
    return "".join(regex.findall(r"[\p{L}\p{N}\p{M}]|(?<=\d)[.:](?=\d)", joined))
