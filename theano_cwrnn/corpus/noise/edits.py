"""Each kind of noise, as an edit of a sentence's words."""

import random
import unicodedata
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import groupby

from theano_cwrnn.corpus.noise.languages import Language, language_of, sounds_before
from theano_cwrnn.corpus.noise.words import Word, Words, span_across

SHORTEST_CHANGED, LONGEST_ASIDE = 3, 5  # characters of a word, and words
# Roughly in the shares of a real recogniser's, on the validation split of atis-recognised.
_ERRORS = [
    *["dropped"] * 6,
    *["misheard", "garbled"] * 3,
    *["replaced"] * 2,
    *["split", "merged", "inserted"],
]


class Lexicon:
    """What an `Editor` draws from. It is the corpus's own, so the noise fits any language."""

    def __init__(self, corpus: Sequence[Words]) -> None:
        self._corpus = corpus

    @cached_property
    def tokens(self) -> list[str]:
        return [word.text for words in self._corpus for word in words]

    @cached_property
    def language(self) -> Language:
        return language_of(self.tokens)

    @cached_property
    def markers(self) -> list[str]:
        """Less any that is a whole value or a whole sentence here, as "right" and "ok" may be."""
        runs = (run for words in self._corpus for run in groupby(words, lambda word: word.span))
        wholes = [*(list(run) for span, run in runs if span), *self._corpus]
        texts = {" ".join(w.text for w in words).lower() for words in wholes if len(words) < 3}
        return [marker for marker in self.language.markers if marker not in texts]

    @cached_property
    def outside_spans(self) -> list[str]:
        """Each word once, so that rare ones are as likely as "the"."""
        texts = (word.text for words in self._corpus for word in words if not word.span)
        return list(dict.fromkeys(texts))

    @cached_property
    def by_edge(self) -> dict[tuple[int, str], list[str]]:
        """Words by their first two letters, and by their last two."""
        table: dict[tuple[int, str], list[str]] = {}
        for text in dict.fromkeys(self.tokens):
            table.setdefault((0, text[:2]), []).append(text)
            table.setdefault((-1, text[-2:]), []).append(text)
        return table

    @cached_property
    def asides(self) -> list[Words]:
        runs = (run for words in self._corpus for run in groupby(words, lambda word: word.span))
        outside = (list(run)[:LONGEST_ASIDE] for span, run in runs if span is None)
        return [run for run in outside if len(run) > 1]


class Editor:
    """A ``rate`` is the share of the words that are changed, unless it says otherwise."""

    def __init__(self, lexicon: Lexicon, rng: random.Random) -> None:
        self._lexicon, self._rng = lexicon, rng

    def fillers(self, words: Words, rate: float) -> Words:
        """As in "to uh boston"."""
        return self._before_some(words, rate, lambda text: self._rng.choice(sounds_before(text)))

    def markers(self, words: Words, rate: float) -> Words:
        """As in "to you know boston", in a language that we have them for."""
        markers = self._lexicon.markers or [""]
        return self._before_some(words, rate, lambda _: self._rng.choice(markers))

    def repeats(self, words: Words, rate: float) -> Words:
        """As in "to to boston". The copy is in its word's span."""
        return [copy for word in words for copy in [word] * (1 + (self._rng.random() < rate))]

    def stray_words(self, words: Words, rate: float) -> Words:
        """As in "to please boston" and "to ple boston": fillers that no list has."""
        return self._before_some(words, rate, self._stray)

    def false_starts(self, words: Words, rate: float) -> Words:
        """As in "to bos boston"."""
        return self._before_some(words, rate, self._beginning)

    def side_speech(self, words: Words, rate: float) -> Words:
        """A few words that another sentence has outside its spans. The rate is of sentences."""
        if self._rng.random() >= rate or not self._lexicon.asides:
            return words
        gaps = [i for i in range(len(words) + 1) if not span_across(words, i)]
        at, aside = self._rng.choice(gaps), self._rng.choice(self._lexicon.asides)
        return [*words[:at], *aside, *words[at:]]

    def slips(self, words: Words, rate: float) -> Words:
        """As in "to bsoton"."""
        return [
            word._replace(text=self._mistyped(word.text)) if self._rng.random() < rate else word
            for word in words
        ]

    def plain(self, words: Words, rate: float) -> Words:
        """No capitals, and no punctuation outside spans. The rate is of sentences."""
        if self._rng.random() >= rate:
            return words
        kept = (word for word in words if word.span or not _is_punctuation(word.text))
        return [word._replace(text=word.text.lower()) for word in kept]

    def spelt_numbers(self, words: Words) -> Words:
        """As in "flight three hundred forty five"."""
        spelt_out = self._lexicon.language.spelt_out
        return [Word(part, span) for text, span in words for part in spelt_out(text)]

    def recognition(self, words: Words, rate: float) -> Words:
        """A word is dropped, split, merged with the last or misheard, or one is inserted."""
        edited: Words = []
        for i, (text, span) in enumerate(words):
            error = self._rng.choice(_ERRORS) if self._rng.random() < rate else None
            if error is None:
                edited.append(words[i])
            elif error == "split" and len(text) >= SHORTEST_CHANGED:
                at = self._rng.randrange(1, len(text))
                edited += Word(text[:at], span), Word(text[at:], span)
            elif error == "merged" and edited and edited[-1].span == span:
                edited[-1] = Word(edited[-1].text + text, span)
            elif error == "inserted":
                edited += Word(self._any_word(), span_across(words, i)), words[i]
            elif error == "replaced":
                edited.append(Word(self._any_word(), span))
            elif error == "garbled":
                edited.append(Word(text[: self._rng.randint(1, 4)] + self._any_word()[-3:], span))
            elif error != "dropped":  # also where a split or a merge cannot be made
                edited.append(Word(self._misheard(text), span))
        return edited

    def _any_word(self) -> str:
        return self._rng.choice(self._lexicon.tokens)

    def _before_some(self, words: Words, rate: float, new: Callable[[str], str]) -> Words:
        edited: Words = []
        for i, word in enumerate(words):
            if self._rng.random() < rate:
                edited += (Word(text, span_across(words, i)) for text in new(word.text).split())
            edited.append(word)
        return edited

    def _stray(self, _: str) -> str:
        """A word from outside the spans, or a short one that is made up of two."""
        one, other = self._rng.choices(self._lexicon.outside_spans or [""], k=2)
        return one if self._rng.random() < 0.5 else one[:2] + other[-self._rng.randint(1, 2) :]

    def _beginning(self, text: str) -> str:
        return text[: self._rng.randrange(1, len(text))] if len(text) >= SHORTEST_CHANGED else ""

    def _mistyped(self, text: str) -> str:
        if len(text) < SHORTEST_CHANGED:
            return text
        at = self._rng.randrange(len(text) - 1)
        this, following = text[at], text[at + 1]
        other = self._rng.choice(self._any_word())
        typed = self._rng.choice(
            [following + this, following, 2 * this + following, other + following]
        )
        return text[:at] + typed + text[at + 2 :]

    def _misheard(self, text: str) -> str:
        """A word that begins or ends alike stands in for one that sounds alike."""
        edge = self._rng.choice([(0, text[:2]), (-1, text[-2:])])
        alike = self._rng.choice(self._lexicon.by_edge.get(edge, [text]))
        return self._any_word() if alike == text else alike


def _is_punctuation(text: str) -> bool:
    return all(unicodedata.category(character)[0] == "P" for character in text)
