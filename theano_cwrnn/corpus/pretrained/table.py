"""A frozen table that gives a vector to any word, whether training saw it or not."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from theano_cwrnn.extras import require

MOST_PIECES = 8  # of one word. The rest are not read
MOST_COLUMNS = 128
NO_PIECE = -1

_LONGEST_WORD, _ROWS_AT_ONCE = 100, 2**14
_STEPS_AN_SD = 20  # so a byte holds six standard deviations


@dataclass(frozen=True)
class PieceTable:
    """A row of bytes for each piece. A word's vector is the sum of its pieces' rows.

    The pieces are those of a Hugging Face ``tokenizer``, or else whole ``words``, a line each.
    """

    width: int
    content: bytes = field(repr=False)
    tokenizer: bytes = field(default=b"", repr=False)
    words: bytes = field(default=b"", repr=False)

    @classmethod
    def of_pieces(cls, vectors: NDArray[np.floating], tokenizer: bytes) -> "PieceTable":
        rows = compressed(vectors)
        return cls(rows.shape[1], rows.tobytes(), tokenizer=tokenizer)

    @classmethod
    def of_words(cls, vectors: dict[str, NDArray[np.float32]]) -> "PieceTable":
        rows = compressed(np.array(list(vectors.values())))
        return cls(rows.shape[1], rows.tobytes(), words="\n".join(vectors).encode())

    @cached_property
    def rows(self) -> NDArray[np.float32]:
        """With a last row of zeros, which `NO_PIECE` picks."""
        padded = np.frombuffer(self.content + bytes(self.width), np.int8)
        return padded.reshape(-1, self.width).astype(np.float32)

    def pieces(self, word: str) -> list[int]:
        """The numbers of a word's rows, filled up to `MOST_PIECES`."""
        found = self._split(word[:_LONGEST_WORD].encode(errors="replace").decode())
        return [*found, *[NO_PIECE] * MOST_PIECES][:MOST_PIECES]

    @cached_property
    def _split(self) -> Callable[[str], Sequence[int]]:
        if self.tokenizer:
            return _splitter_of(self.tokenizer)
        numbered = list(enumerate(self.words.decode().split("\n")))[::-1]  # the first one wins
        any_case = {word.casefold(): i for i, word in numbered}
        exact = {word: i for i, word in numbered}
        return lambda word: [exact.get(word, any_case.get(word.casefold(), NO_PIECE))]


def _splitter_of(tokenizer_json: bytes) -> Callable[[str], Sequence[int]]:
    """From a word to its pieces, as it would be split after a space."""
    require("tokenizers", "pretrained", "A model with --pretrained")
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_buffer(tokenizer_json)
    tokenizer.no_padding()
    return lambda word: tokenizer.encode(f" {word}", add_special_tokens=False).ids


def compressed(vectors: NDArray[np.floating]) -> NDArray[np.int8]:
    """The principal components, half whitened: each keeps the root of its standard deviation."""
    centre = vectors.mean(axis=0, dtype=np.float64)
    blocks = np.array_split(vectors, -(-len(vectors) // _ROWS_AT_ONCE))
    covariance = sum((own := block - centre).T @ own for block in blocks) / len(vectors)
    variances, axes = (each[..., ::-1][..., :MOST_COLUMNS] for each in np.linalg.eigh(covariance))
    axes = axes * np.sign(axes.sum(axis=0))  # the library may give an axis either way round
    deviations = np.sqrt(variances.clip(1e-12))
    axes *= _STEPS_AN_SD / np.sqrt(deviations * deviations[0])
    rounded = (np.rint((block - centre) @ axes).clip(-127, 127) for block in blocks)
    return np.concatenate([block.astype(np.int8) for block in rounded])
