"""What a span stands for."""

from collections.abc import Iterable, Sequence
from itertools import compress, groupby

from theano_cwrnn.corpus.noise.disfluencies import Disfluency
from theano_cwrnn.corpus.tokens import is_unspaced
from theano_cwrnn.corpus.vocabulary import Vocabulary
from theano_cwrnn.inference.tokenising import Token


def value_of(
    slot: str, text: str, words: Sequence[tuple[Token, Disfluency | None]], vocabulary: Vocabulary
) -> str:
    """The span's text less its fillers, or that of which it is a synonym.

    A repeat or a marker goes only if that leaves a known value: Duran Duran is not Duran.
    Neither goes from a code, as in "nine one one" and "one oh seven".
    """
    tokens, kinds = zip(*words, strict=True)
    value, seen = text[tokens[0].start : tokens[-1].end], vocabulary.seen_values
    markers = seen.inner_markers([token.word for token in tokens]) if seen else set()
    if seen and (markers or any(kinds)) and not seen.has(slot, value):
        unfilled = [kind is not Disfluency.FILLER for kind in kinds]
        single = [not kind for kind in kinds]
        unmarked = [is_kept and i not in markers for i, is_kept in enumerate(single)]
        spliced = [
            _spliced(text, zip(tokens, kept, strict=True)) for kept in (unfilled, single, unmarked)
        ]
        known = [each for each in spliced if seen.has(slot, each)]
        is_code = any(seen.is_of_a_code(str(token.word)) for token in compress(tokens, unfilled))
        value = known[0] if known and not is_code else spliced[0]
    return vocabulary.values.canonical(slot, value)


def _spliced(text: str, words: Iterable[tuple[Token, bool]]) -> str:
    """The text of the words that are kept, with a space for each cut if the script has spaces."""
    spliced = ""
    for is_kept, group in groupby(words, lambda word: word[1]):
        if is_kept:
            run = [token for token, _ in group]
            piece = text[run[0].start : run[-1].end]
            spliced += piece if not spliced or is_unspaced(spliced[-1], piece[0]) else f" {piece}"
    return spliced
