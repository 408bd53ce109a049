"""A corpus's vocabulary, as a model and its recipe need it. Only training sentences are read."""

from collections.abc import Sequence
from dataclasses import replace

from theano_cwrnn.corpus import UNKNOWN, Sentence, Vocabulary
from theano_cwrnn.corpus.history import History
from theano_cwrnn.corpus.schemes import detect_scheme, to_iob2
from theano_cwrnn.corpus.spelling import shared_spellings
from theano_cwrnn.corpus.word_classes import WordClasses
from theano_cwrnn.settings import Settings

# With fewer capitalised words than this, capitals are slips, and typed text is lowered to match.
CASED_SHARE = 0.01


def training_sentences(
    settings: Settings, train: Sequence[Sentence], valid: Sequence[Sentence]
) -> Sequence[Sentence]:
    """A refit learns from the validation sentences too."""
    return [*train, *(sentence.apart("valid") for sentence in valid)] if settings.refit else train


def fit_vocabulary(settings: Settings, given: Vocabulary, train: Sequence[Sentence]) -> Vocabulary:
    """A user's word classes are kept. Without them, the training sentences give some."""
    if settings.uses_adam:
        fitted = _tuned(given, train, settings)
    elif settings.refit and given.normalisation != "atis":  # whose vocabulary covers all folds
        fitted = Vocabulary.from_training(train)
    else:
        fitted = replace(given, history=None)
    if not settings.row.dialog_aware:
        return fitted
    classes = given.history.classes if given.history else WordClasses.from_training(train)
    classes = replace(classes, spells_digits=fitted.normalisation == "atis")
    return replace(fitted, history=History.fit(classes, settings.history, train))


def _tuned(given: Vocabulary, train: Sequence[Sentence], settings: Settings) -> Vocabulary:
    tokens = [word for sentence in train for word in sentence.words]
    as_atis = given.normalisation == "atis"
    cased = not as_atis and sum(word != word.lower() for word in tokens) > CASED_SHARE * len(tokens)
    forms = {word: word if as_atis or word == UNKNOWN else word.lower() for word in tokens}
    spelt = {(form, word if cased else form) for word, form in forms.items()}
    intents = {sentence.intent for sentence in train if sentence.intent}
    rows = [sentence.labels for sentence in train]
    return Vocabulary(
        words=tuple(sorted({UNKNOWN, *forms.values()})),
        labels=("O", *sorted({label for row in set(rows) for label in to_iob2(row)} - {"O"})),
        normalisation="atis" if as_atis else "lower",
        scheme=detect_scheme(rows),
        spellings=shared_spellings(spelt) if settings.spelling else (),
        cased=cased,
        intents=tuple(sorted(intents)) if settings.intent_weight else (),
    )
