"""Labelled sentences that a program holds in lists."""

from collections.abc import Iterable, Sequence

from theano_cwrnn.corpus.reading.labels import LABEL
from theano_cwrnn.corpus.sentence import Sentence, are_strings
from theano_cwrnn.corpus.splits import Corpus, Split, hold_out
from theano_cwrnn.corpus.text_files import excerpt
from theano_cwrnn.corpus.vocabulary import Vocabulary
from theano_cwrnn.errors import UserError

Examples = Iterable[Sentence | tuple[Sequence[str], Sequence[str]]]


def as_sentences(examples: Examples) -> Split:
    """Pairs of words and labels are checked, and sentences are taken as they are."""
    return tuple(e if isinstance(e, Sentence) else _sentence(e, i) for i, e in enumerate(examples))


def as_corpus(examples: Examples) -> Corpus:
    """The same tenth is held out as from a file of these sentences."""
    if not (sentences := tuple(s for s in as_sentences(examples) if s.words)):
        raise UserError("There are no sentences to train on.")
    train, valid = hold_out(sentences, seed=0)
    vocabulary, held_out = Vocabulary.from_training(train), valid is not train
    return Corpus("sentences in memory", train, valid, (), vocabulary, held_out=held_out)


def _sentence(pair: object, index: int) -> Sentence:
    place = f"The sentence at index {index}"
    if not (isinstance(pair, Sequence) and len(pair) == 2 and all(map(are_strings, pair))):
        shape = '(["to", "rome"], ["O", "B-city"])'
        raise UserError(f"{place} is {excerpt(pair)}. Give words and labels, as in {shape}.")
    words, labels = map(tuple, pair)
    if len(words) != len(labels):
        raise UserError(f"{place} needs one label a word: it has {len(labels)} for {len(words)}.")
    for label in labels:
        if not LABEL.fullmatch(label):
            raise UserError(f"{place} has the label {excerpt(label)}. Write O, B-name or I-name.")
    return Sentence(words, tuple(label[0].upper() + label[1:] for label in labels))
