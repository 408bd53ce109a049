"""A corpus's vocabulary, as a model and its recipe need it. Only training sentences are read."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from theano_cwrnn.corpus import UNKNOWN, Sentence, Vocabulary
from theano_cwrnn.corpus.history import History
from theano_cwrnn.corpus.keywords import Keywords
from theano_cwrnn.corpus.noise.disfluencies import Disfluencies
from theano_cwrnn.corpus.noise.languages import language_of
from theano_cwrnn.corpus.noise.speller import Speller
from theano_cwrnn.corpus.schemes import detect_scheme, to_iob2
from theano_cwrnn.corpus.spelling import shared_spellings
from theano_cwrnn.corpus.values.gazetteer import Gazetteer
from theano_cwrnn.corpus.values.known import ANY_SLOT, KnownValues
from theano_cwrnn.corpus.values.matching import SlotList, lists_for_slots
from theano_cwrnn.corpus.values.seen import SeenValues
from theano_cwrnn.corpus.word_classes import WordClasses
from theano_cwrnn.inference.encoding import encode
from theano_cwrnn.inference.tagged import chunks
from theano_cwrnn.recipes import RECIPES
from theano_cwrnn.settings import Settings
from theano_cwrnn.training.noising import added_words, adds_noise

# With fewer capitalised words than this, capitals are slips, and typed text is lowered to match.
CASED_SHARE = 0.01
# With more sentences than this an intent, the network does better than keywords, which fade.
FEW_AN_INTENT = 30


def for_saving(settings: Settings, held_out: bool) -> Settings:
    """Those of the model that is saved, which learns any sentences that were only held out."""
    return settings.replace(refit=True) if held_out else settings


def training_sentences(
    settings: Settings, train: Sequence[Sentence], valid: Sequence[Sentence]
) -> Sequence[Sentence]:
    """A refit learns from the validation sentences too."""
    return [*train, *(sentence.apart("valid") for sentence in valid)] if settings.refit else train


def fit_vocabulary(settings: Settings, given: Vocabulary, train: Sequence[Sentence]) -> Vocabulary:
    """A user's word classes are kept. Without them, the training sentences give some."""
    is_own = RECIPES[settings.recipe].own_vocabulary
    if is_own:
        fitted = _every_word(given, train, settings)
    elif settings.refit and given.normalisation != "atis":  # whose vocabulary covers all folds
        fitted = Vocabulary.from_training(train)
    else:
        fitted = replace(given, history=None)
    synonyms = KnownValues(synonyms=given.values.synonyms)
    fitted = replace(fitted.splitting_as(train), values=synonyms, pretrained=given.pretrained)
    lists = usable_lists(settings, given.values, train)
    needs_iob2 = settings.swap_rate or adds_noise(settings) or settings.composition.head.needs_iob2
    if is_own or lists or needs_iob2:
        fitted = _with_iob2_labels(fitted, train, lists, settings.spoken)
    if settings.spelling:
        fitted = _with_spellings(fitted, train)
    if lists:
        fitted = replace(fitted, gazetteer=Gazetteer.of(each.keys for each in lists))
    if adds_noise(settings):
        fitted = _for_noise(fitted, given.values, train, with_speller=settings.spelling)
    if settings.intent_weight:
        fitted = replace(fitted, intents=tuple(sorted({s.intent for s in train if s.intent})))
    if len(fitted.intents) > 1 and (weights := RECIPES[settings.recipe].keyword_weights):
        fitted = _with_keywords(fitted, train, weights[bool(fitted.pretrained)])
    fitted = replace(fitted, parsed=settings.composition.reads_parses)
    if not settings.has("history"):
        return fitted
    classes = given.history.classes if given.history else WordClasses.from_training(train)
    classes = replace(classes, spells_digits=fitted.normalisation == "atis")
    return replace(fitted, history=History.fit(classes, settings.history, train))


def usable_lists(
    settings: Settings, known: KnownValues, train: Sequence[Sentence]
) -> list[SlotList]:
    """Being listed is a feature like a word's affixes, so it needs their sum of embeddings."""
    return [each for each in lists_for_slots(known, train) if each.slots and settings.spelling]


def _every_word(given: Vocabulary, train: Sequence[Sentence], settings: Settings) -> Vocabulary:
    as_atis = given.normalisation == "atis"
    tokens = [word for sentence in train for word in sentence.words]
    words = {*tokens, *added_words(settings, tokens)} - {UNKNOWN}
    forms = words if as_atis else map(str.lower, words)
    return Vocabulary(tuple(sorted({UNKNOWN, *forms})), (), "atis" if as_atis else "lower")


def _with_iob2_labels(
    vocabulary: Vocabulary, train: Sequence[Sentence], lists: Sequence[SlotList], is_spoken: bool
) -> Vocabulary:
    rows = [sentence.labels for sentence in train]
    labels = {label for row in set(rows) for label in to_iob2(row)} - {"O"}
    # A listed value may have several words, though no example has.
    labels |= {f"I-{slot}" if slot else "I" for each in lists for slot in each.slots}
    if is_spoken:  # so may one that a recogniser has split
        labels |= {f"I{label[1:]}" for label in labels}
    return replace(vocabulary, labels=("O", *sorted(labels)), scheme=detect_scheme(rows))


def _with_spellings(vocabulary: Vocabulary, train: Sequence[Sentence]) -> Vocabulary:
    tokens = [word for sentence in train for word in sentence.words]
    capitalised = sum(word != word.lower() for word in tokens)
    cased = vocabulary.normalisation != "atis" and capitalised > CASED_SHARE * len(tokens)
    forms = {word: vocabulary.form(word) for word in set(tokens)}
    spelt = {(form, word if cased else form) for word, form in forms.items()}
    return replace(vocabulary, spellings=shared_spellings(spelt), cased=cased)


def _for_noise(
    vocabulary: Vocabulary, known: KnownValues, train: Sequence[Sentence], *, with_speller: bool
) -> Vocabulary:
    said = [sentence for sentence in train if not sentence.transcript]
    tokens = [word for sentence in said for word in sentence.words]
    synonymous = (chain(table, table.values()) for table in known.synonyms.values())
    listed = list(chain(*known.lists.values(), *synonymous))
    values = {(slot, "".join(s.words[a:b])) for s in said for slot, a, b in chunks(s.labels)}
    forms = filter(vocabulary.knows, map(vocabulary.form, tokens))
    return replace(
        vocabulary,
        disfluencies=Disfluencies.fit(said, listed),
        seen_values=SeenValues.of([*values, *((ANY_SLOT, v) for v in listed)], language_of(tokens)),
        speller=Speller.fit(forms) if with_speller else None,
    )


def _with_keywords(vocabulary: Vocabulary, train: Sequence[Sentence], weight: float) -> Vocabulary:
    ids = {intent: i for i, intent in enumerate(vocabulary.intents)}
    encoded = encode([s.words for s in train if s.intent], vocabulary)
    intents = np.array([ids[s.intent] for s in train if s.intent])
    bags = vocabulary.bags(encoded.columns["features"], encoded.lengths)
    weight *= min(FEW_AN_INTENT * len(ids) / len(intents), 1)
    return replace(vocabulary, keywords=Keywords.fit(*bags, intents, weight))
