"""Cross-validation: each part of the data is scored by a model that learned from the others."""

import random
from collections import defaultdict
from collections.abc import Hashable
from dataclasses import replace

from theano_cwrnn.corpus import Corpus, Sentence, Vocabulary
from theano_cwrnn.corpus.splits import Split, hold_out
from theano_cwrnn.corpus.text_files import counted
from theano_cwrnn.errors import UserError
from theano_cwrnn.lab.trials.trial import Trial
from theano_cwrnn.recipes import RECIPES
from theano_cwrnn.settings import Settings


def fold_trials(corpus: Corpus, settings: Settings, folds: int) -> list[Trial]:
    """Over the training and validation sentences. A corpus's own test split is not read."""
    is_lone = corpus.valid == corpus.train
    valid = corpus.valid if corpus.held_out else [s.apart("valid") for s in corpus.valid]
    parts = into_folds(corpus.train if is_lone else (*corpus.train, *valid), folds)
    # A schedule with a planned end needs no sentences to choose its epoch.
    if RECIPES[settings.recipe].schedule.has_planned_end:
        settings = settings.replace(refit=True)
    trials = []
    for test in parts:
        train, held = hold_out(tuple(s for part in parts if part is not test for s in part), seed=0)
        own = Vocabulary.from_training(train)
        vocabulary = replace(corpus.vocabulary, words=own.words, labels=own.labels)
        fold = replace(corpus, train=train, valid=held, test=test, vocabulary=vocabulary)
        trials.append(Trial(fold, settings))
    return trials


def into_folds(sentences: Split, folds: int) -> list[Split]:
    """A dialogue stays in one fold, and so do a sentence's repeats. Intents are spread evenly."""
    units = defaultdict[Hashable, list[Sentence]](list)
    for sentence in sentences:
        s = sentence.said
        units[s.turn.dialogue if s.turn else tuple(map(str.casefold, s.words))].append(sentence)
    if len(units) < folds:
        kind = "dialogue" if sentences[0].turn else "different sentence"
        raise UserError(
            f"The data has {counted(len(units), kind)}, which is too few for {folds} folds. "
            "Give more data, or fewer --folds."
        )
    draw = random.Random(0).random
    dealt = sorted(units.values(), key=lambda unit: (unit[0].intent or "", draw()))
    return [tuple(s for unit in dealt[fold::folds] for s in unit) for fold in range(folds)]
