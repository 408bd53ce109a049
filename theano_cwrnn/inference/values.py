"""What a span stands for."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from theano_cwrnn.corpus import Vocabulary
from theano_cwrnn.corpus.noise.disfluencies import Disfluency
from theano_cwrnn.inference.tokenising import Token


def value_of(
    slot: str, text: str, words: Sequence[tuple[Token, Disfluency | None]], vocabulary: Vocabulary
) -> str:
    """The span's text less its fillers, or that of which it is a synonym.

    A repeat or a marker goes only if that leaves a known value: Duran Duran is not Duran.
    """
    tokens, kinds = zip(*words, strict=True)
    value, seen = text[tokens[0].start : tokens[-1].end], vocabulary.seen_values
    markers = seen.inner_markers([token.word for token in tokens]) if seen else set()
    if seen and (markers or any(kinds)) and not seen.has(slot, value):
        unfilled = [kind is not Disfluency.FILLER for kind in kinds]
        single = [
            not kind or (kind is Disfluency.REPEAT and seen.counts_twice(str(token.word)))
            for token, kind in words
        ]
        unmarked = [is_kept and i not in markers for i, is_kept in enumerate(single)]
        spliced = [
            _spliced(text, zip(tokens, kept, strict=True)) for kept in (unfilled, single, unmarked)
        ]
        value = next((each for each in spliced if seen.has(slot, each)), spliced[0])
    return vocabulary.values.canonical(slot, value)


def _spliced(text: str, words: Iterable[tuple[Token, bool]]) -> str:
    """The text of the words that are kept, with a space for a cut if one was in it."""
    spliced, cut_from = "", None
    for is_kept, group in groupby(words, lambda word: word[1]):
        if is_kept:
            run = [token for token, _ in group]
            is_spaced = cut_from is not None and any(
                map(str.isspace, text[cut_from : run[0].start])
            )
            spliced += " " * is_spaced + text[run[0].start : (cut_from := run[-1].end)]
    return spliced
