"""Classes of words and phrases, such as cities, whose mention a dialog-aware model remembers."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from conlleval import spans
from theano_cwrnn.corpus.sentence import Sentence


@dataclass(frozen=True)
class WordClasses:
    """The phrases of each class, in lower case, with a space between words."""

    phrases: Mapping[str, Sequence[str]]
    spells_digits: bool = False  # whether "42" matches "DIGITDIGIT", as ATIS writes it

    @classmethod
    def of(cls, entries: Iterable[tuple[str, Sequence[str]]]) -> "WordClasses":
        """From pairs of a class and a phrase's words. A phrase may be in several classes."""
        found: dict[str, set[str]] = {}
        for name, words in entries:
            found.setdefault(name, set()).add(" ".join(words).lower())
        return cls({name: sorted(found[name]) for name in sorted(found)})

    @classmethod
    def from_training(cls, sentences: Sequence[Sentence]) -> "WordClasses":
        """The classes that the file gives its words or, failing that, the values of each slot.

        Slots share a class if their names agree after the last dot, as ATIS's roles do.
        """
        if any(sentence.classes for sentence in sentences):
            pairs = (zip(s.classes or (), s.words, strict=False) for s in sentences)
            runs = (run for row in pairs for run in groupby(row, lambda pair: pair[0]))
            return cls.of((name, [word for _, word in run]) for name, run in runs if name)
        chunks = ((s.words, span) for s in sentences for span in spans(s.labels))
        return cls.of((c.type.rpartition(".")[2], words[c.start : c.end]) for words, c in chunks)

    def mentions(self, words: Sequence[str]) -> Iterator[tuple[int, int]]:
        """The place of each phrase's last word, with its class's number."""
        lowered = list(map(self._form, words))
        for start, phrase in enumerate(lowered):
            for end in range(start, len(words)):
                phrase = f"{phrase} {lowered[end]}" if end > start else phrase
                if phrase not in self._beginnings:
                    break
                yield from ((end, number) for number in self._beginnings[phrase])

    def _form(self, word: str) -> str:
        return "digit" * len(word) if self.spells_digits and word.isdecimal() else word.lower()

    @cached_property
    def _beginnings(self) -> dict[str, list[int]]:
        """Every beginning of a phrase, with the classes in which it is a whole one."""
        table: dict[str, list[int]] = {}
        for number, phrases in enumerate(self.phrases.values()):
            for words in (list(map(self._form, phrase.split(" "))) for phrase in phrases):
                for length in range(1, len(words) + 1):
                    classes = table.setdefault(" ".join(words[:length]), [])
                classes.append(number)
        return table
