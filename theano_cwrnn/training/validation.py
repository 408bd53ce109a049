"""Scoring a model in training on labelled sentences."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from conlleval import Scorer, spans
from theano_cwrnn.corpus import Sentence, Vocabulary
from theano_cwrnn.inference.encoding import encode_inputs
from theano_cwrnn.inference.intents import choose_intents
from theano_cwrnn.inference.model_file import Weights
from theano_cwrnn.training.engine import Engine


class Scores(NamedTuple):
    """Percentages. In ``overall``, each gold chunk and each intent counts once."""

    f1: float
    intent_accuracy: float | None
    overall: float


class ScoringSet:
    """Labelled sentences, ready to be scored again and again."""

    def __init__(self, sentences: Sequence[Sentence], vocabulary: Vocabulary) -> None:
        self.encoded, self._vocabulary = encode_inputs(sentences, vocabulary), vocabulary
        gold = list(chain.from_iterable(sentence.labels for sentence in sentences))
        # Labels and intents that training never saw still count against the model.
        ids = {label: i for i, label in enumerate(dict.fromkeys([*vocabulary.labels, *gold]))}
        lengths = np.diff(self.encoded.spans).ravel()
        self._f1 = Scorer(list(ids), np.array([ids[label] for label in gold]), lengths).f1
        self.chunks = len(spans(gold))

        # With one intent there is nothing to tell apart.
        known = {name: i for i, name in enumerate(vocabulary.intents)}
        intents = [sentence.intent for sentence in sentences if sentence.words]
        self._asked = [i for i, intent in enumerate(intents) if intent and len(known) > 1]
        self.intents = np.array([known.get(intents[i] or "", -1) for i in self._asked], int)

    @property
    def answers(self) -> int:
        """How many things there are to get right."""
        return self.chunks + len(self.intents)

    def score(self, engine: Engine, members: Sequence[Weights]) -> Scores:
        """The members' weights are as training keeps them."""
        members = list(map(engine.network.tagging_weights, members))
        if not len(self.intents):
            f1 = self._f1(engine.tag(members, self.encoded))
            return Scores(f1, None, f1)
        labels, _, scores = engine.read(members, self.encoded)
        assert scores is not None
        intents = choose_intents(scores, self.encoded, self._vocabulary).ids
        f1, right = self._f1(labels), 100 * (intents[self._asked] == self.intents)
        overall = (f1 * self.chunks + right.sum()) / self.answers
        return Scores(f1, float(right.mean()), float(overall))
