"""Scoring a model in training on labelled sentences."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from conlleval import Scorer, spans
from theano_cwrnn.corpus import Sentence, Vocabulary
from theano_cwrnn.inference.encoding import encode
from theano_cwrnn.inference.fluent import Fluent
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
        self._fluent = Fluent([sentence.words for sentence in sentences], vocabulary)
        turns, self._vocabulary = [sentence.turn for sentence in sentences], vocabulary
        self.encoded = encode(self._fluent.sentences, vocabulary, turns)
        gold = list(chain.from_iterable(sentence.labels for sentence in sentences))
        # Labels and intents that training never saw still count against the model.
        repeats = (f"I{label[1:]}" for label in vocabulary.labels if label[0] == "B")
        names = dict.fromkeys([*vocabulary.labels, *gold, *repeats])
        self._ids = ids = {label: i for i, label in enumerate(names)}
        lengths = np.array([len(sentence.words) for sentence in sentences], np.int64)
        self._scorer = Scorer(list(ids), np.array([ids[label] for label in gold]), lengths)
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

    def _f1(self, labels: NDArray[np.int64]) -> float:
        if self._fluent.passed_over:
            rows = self.encoded.cut([self._vocabulary.labels[i] for i in labels.tolist()])
            said = chain.from_iterable(self._fluent.labels(rows, "IOB2"))
            labels = np.array([self._ids[label] for label in said])
        return self._scorer.f1(labels)
