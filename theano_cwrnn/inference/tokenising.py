"""Split raw text as a model's training text was split, which its vocabulary shows."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from theano_cwrnn.corpus.cuts import first_cut, mostly_characters
from theano_cwrnn.corpus.tokens import composed, tokenise
from theano_cwrnn.corpus.vocabulary import Vocabulary

Bounds = list[tuple[int, int]]

MOST_JOINED = 8  # tokens in one known word
FEW = 3
REMEMBERED_PIECES, LONGEST_REMEMBERED = 2**14, 24
SENTENCE_MARKS = ".,?!\u3002\uff0c\uff1f\uff01\u060c\u061f\u0964"  # also Chinese, Arabic and Hindi

_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*[mK]")  # as from grep --color
_STRAIGHT = str.maketrans("\u2018\u2019\u02bc\u201c\u201d", "'''\"\"")
_OPTIONAL_MARKS = re.compile(r"'|(?<=[a-zA-Z])\.|(?<=\d)(:|,(?=\d{3}))")  # it's, p.m., 8:38
_FIRST_CHINESE = "\u2e80"
_SPACED = r"[^\W\u0e00-\uffff]"  # letters and digits of scripts that put spaces between words
# A corpus that has a few words of one of these kinds keeps all of that kind whole.
# Each is tried at every token, so one that can fail must not look far ahead.
_KINDS = (
    r"https?://[!-~]*[\w/]",
    rf"(?<!\w)[@#]{_SPACED}+",
    r"\d{1,64}(/\d+)+",
    rf"{_SPACED}{{1,64}}(-{_SPACED}+)+",
)
_NUMBER_AND_UNIT = re.compile(r"([\d:]+)([^\W\d]+)")


class Token(NamedTuple):
    """``word`` is what the network reads for the text at ``start:end``; None hides the token."""

    start: int
    end: int
    word: str | None


def words_of(tokens: list[Token]) -> list[str]:
    """What the network is shown."""
    return [token.word for token in tokens if token.word is not None]


class Splitter:
    """Starts from `tokenise`, and joins or respells its tokens where that gives a known word."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._knows, words = vocabulary.knows, vocabulary.words
        self._hides_punctuation = not any(map(self._knows, SENTENCE_MARKS))
        compounds = [word for word in words if not word.isalnum()]
        kinds = [
            k for k in _KINDS if sum(map(bool, map(re.compile(k).fullmatch, compounds))) >= FEW
        ]
        self._whole = re.compile("|".join(kinds)) if kinds else None
        self._cuts_after_n = self._knows("'t") and not self._knows("n't")  # don 't
        self._by_character = mostly_characters(words) and not vocabulary.whole_runs
        self._cuts = frozenset(vocabulary.cuts)
        self._openings = {word[:2].lower() for word in words}
        self._pieces = re.compile(r".+" if any(" " in w.strip() for w in words) else r"\S+")
        self._remembered = lru_cache(REMEMBERED_PIECES)(self._split_piece)

    def split(self, text: str) -> list[Token]:
        """The tokens of a text, with their places in it as typed."""
        if "\x1b" in text:
            text = _COLOUR_CODE.sub(lambda code: " " * len(code[0]), text)
        tokens = []
        for match in self._pieces.finditer(text):
            piece, offset = match[0], match.start()
            split = self._remembered if len(piece) <= LONGEST_REMEMBERED else self._split_piece
            for start, end, word in split(piece):
                tokens.append(Token(offset + start, offset + end, word))
        return tokens

    def words(self, text: str) -> list[str]:
        return words_of(self.split(text))

    def _split_piece(self, piece: str) -> list[Token]:
        bounds, tokens, first = self._smallest_tokens(piece), [], 0
        while first < len(bounds):
            candidates = bounds[first : first + MOST_JOINED]
            if joined := self._longest_known(piece, candidates):
                first += sum(end <= joined.end for _, end in candidates)
                tokens.append(joined)
            else:
                tokens += self._alone(piece, *bounds[first])
                first += 1
        return tokens

    def _smallest_tokens(self, piece: str) -> Bounds:
        bounds = tokenise(piece).bounds
        if self._by_character:
            return [pair for start, end in bounds for pair in _characters(piece, start, end)]
        if self._whole:
            bounds = list(_kept_whole(self._whole, piece, bounds))
        if self._cuts_after_n:
            for i, (start, end) in enumerate(bounds[1:], start=1):
                if _plain(piece[start:end]).lower() == "n't" and bounds[i - 1][1] == start:
                    bounds[i - 1 : i + 1] = (bounds[i - 1][0], start + 1), (start + 1, end)
        return bounds

    def _longest_known(self, piece: str, bounds: Bounds) -> Token | None:
        """Two or more of these tokens, from the first on, as one word: "st.", "i'd" or "北京"."""
        start = bounds[0][0]
        if piece[start] >= _FIRST_CHINESE and piece[start].isalpha():  # Spares most look-ups.
            opening = composed(piece[start : start + 4])[:2]
            if opening.lower() not in self._openings:
                return None
        for last, end in reversed(bounds[1:]):
            ending = piece[last:end]
            lone_clitic = len(ending) > 1 and "'" in _plain(ending) and not self._known(ending)
            if word := self._known(piece[start:end], loosely=lone_clitic):
                return Token(start, end, word)
        return None

    def _alone(self, piece: str, start: int, end: int) -> list[Token]:
        text = piece[start:end]
        if self._cuts and (at := first_cut(text, self._cuts, self._knows)):
            return self._alone(piece, start, start + at) + self._alone(piece, start + at, end)
        if word := self._known(text, loosely=True):
            return [Token(start, end, word)]
        if parts := _NUMBER_AND_UNIT.fullmatch(text):
            number, unit = self._known(parts[1], loosely=True), self._known(parts[2])
            if number and unit:  # 5pm
                cut = start + parts.end(1)
                return [Token(start, cut, number), Token(cut, end, unit)]
        if self._hides_punctuation and all(unicodedata.category(c)[0] == "P" for c in text):
            return [Token(start, end, None)]
        return [Token(start, end, composed(text))]

    def _known(self, text: str, *, loosely: bool = False) -> str | None:
        """The vocabulary's spelling of a text. ``loosely`` lets marks come and go."""
        spellings = [composed(text)]
        if loosely or "'" in text or not _STRAIGHT.keys().isdisjoint(map(ord, text)):
            plain = _plain(spellings[0])
            spellings += [plain, plain.replace("'", "\u2019")]
            spellings += [_OPTIONAL_MARKS.sub("", plain), f"{plain}."] if loosely else []
        return next(filter(self._knows, spellings), None)


def _plain(text: str) -> str:
    return text.translate(_STRAIGHT)


def _kept_whole(kinds: re.Pattern[str], text: str, bounds: Bounds) -> Iterator[tuple[int, int]]:
    """Join the tokens that a match covers."""
    first, reach = 0, 0
    for start, end in bounds:
        if start >= reach:
            match = kinds.match(text, start)
            first, reach = start, match.end() if match else end
        if end >= reach:
            yield first, end


def _characters(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """A run of letters and digits, taken apart. Accents stay with their letters."""
    cuts = [start, *(i for i in range(start + 1, end) if text[i].isalnum() or text[i].isascii())]
    return zip(cuts, [*cuts[1:], end], strict=True)
