"""A model's composition, built for the sizes of a corpus."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from theano_cwrnn.backend import Variable, aligned, symbol
from theano_cwrnn.corpus import Vocabulary
from theano_cwrnn.corpus.pretrained.table import MOST_PIECES
from theano_cwrnn.inference.model_file import Weights
from theano_cwrnn.layers.embeddings import FrozenVectors, SummedEmbedding, WordEmbedding
from theano_cwrnn.layers.heads import JointHead, Softmax
from theano_cwrnn.layers.inputs import PADDING, pad
from theano_cwrnn.layers.layer import COLUMNS, Batch, Block, Task
from theano_cwrnn.layers.outputs import IntentScores
from theano_cwrnn.layers.parameters import Arrays, Namespace, Parameter, Symbols, learned
from theano_cwrnn.recipes import RECIPES
from theano_cwrnn.settings import Settings

# The inputs of a compiled step that are not a layer's.
RESERVED = (*COLUMNS, "batch", "steps")
# These draw their first values before all others, and in this order, which results/ depends on.
_DRAWN_FIRST = ("E", "W", "b", "U", "Wh", "bh", "Uh", "h0", "c0", "Wo", "bo")


class Network:
    """``p`` is always `symbols`: a graph input for each parameter and each constant."""

    def __init__(self, settings: Settings, task: Task, frozen: FrozenVectors | None = None) -> None:
        self.settings, self.task, composition = settings, task, settings.composition
        sums = settings.spelling or not RECIPES[settings.recipe].learns_padding
        self.embedding, self.head = SummedEmbedding() if sums else WordEmbedding(), composition.head
        self.reads_words_alone = composition.window.changes_nothing
        self.has_intents, self._frozen = settings.intent_weight > 0, frozen

        self._names = names = Namespace(RESERVED)
        E = composition.window.embeddings(task)
        E = E or Parameter("embedding", (task.n_words + 1, settings.embedding))
        names.add({"E": E}, "words")
        self._of_frozen = names.add(frozen.arrays(E.shape[1]) if frozen else {}, "pretrained")
        window = composition.window.build(E.shape[1], task)
        encoder = composition.encoder.build(window.width, task)
        scorer = composition.scorer.build(encoder.width, task)
        # The scorer keeps its names, by which `LabelParts` knows them.
        shares_names = not encoder.arrays.keys().isdisjoint(scorer.arrays)
        self._window = self._added(window, "window")
        self._encoder = self._added(encoder, "encoder", always=shares_names)
        self._scorer = self._added(scorer, "scorer")
        self._of_head = names.add(self.head.arrays(self._scorer.width, task), "head")
        self._reweightings = [
            (each, names.add(each.arrays(learned(names.arrays), task), "reweighting"))
            for each in composition.reweightings
        ]
        if self.has_intents:
            self._intents = self._added(IntentScores().build(encoder.width, task), "intents")
            weight: Arrays = {"intent_weight": np.array(settings.intent_weight, np.float32)}
            self._of_intents = names.add(weight, "intents")

        parameters = learned(names.arrays)
        #: What is learned.
        self.parameters = {n: parameters[n] for n in _DRAWN_FIRST if n in parameters} | parameters
        #: What is not: masks, periods, sizes and rates.
        self.constants: dict[str, NDArray[Any]] = {
            name: array for name, array in names.arrays.items() if not isinstance(array, Parameter)
        }

    @classmethod
    def of(cls, settings: Settings, vocabulary: Vocabulary) -> "Network":
        """The network that reads and writes this vocabulary."""
        labels, n_bits = vocabulary.labels, vocabulary.history.size if vocabulary.history else 0
        task = Task(vocabulary.size, len(labels), len(vocabulary.intents), n_bits, labels)
        if not vocabulary.pretrained:
            return cls(settings, task)
        length = RECIPES[settings.recipe].pretrained_length
        return cls(settings, task, FrozenVectors(vocabulary.pretrained.rows, MOST_PIECES, length))

    @property
    def parameter_count(self) -> int:
        return int(self.settings.ensemble * sum(each.count for each in self.parameters.values()))

    def symbols(self) -> Symbols:
        weights = {n: symbol(n, len(p.shape)) for n, p in self.parameters.items()}
        return weights | {n: symbol(n, a.ndim, a.dtype.name) for n, a in self.constants.items()}

    def initial_weights(self, rng: np.random.Generator) -> Weights:
        scale, reading = RECIPES[self.settings.recipe].first_scale, self.settings.read_as
        given = self.settings.first_range
        weights = {n: p.draw(rng, given or scale(p, reading)) for n, p in self.parameters.items()}
        if reading.unit_embeddings:
            weights["E"] /= np.linalg.norm(weights["E"], axis=1, keepdims=True).clip(1e-12)
        if not self.embedding.learns_padding:
            weights["E"][PADDING] = 0
        return {name: aligned(array) for name, array in weights.items()}

    def training_weights(self, p: Symbols, batch: Batch) -> Symbols:
        """The weights as one training step sees them."""
        for reweighting, own in self._reweightings:
            p = {**p, **reweighting.in_training(own(p), p, batch)}
        return p

    def tagging_weights(self, weights: Weights) -> Weights:
        """The weights as tagging sees them."""
        for reweighting, own in self._reweightings:
            changed = reweighting.in_tagging(own(self.constants | weights), weights)
            weights = weights | {name: aligned(array) for name, array in changed.items()}
        return weights

    def embed(self, p: Symbols, batch: Batch) -> tuple[Variable, Variable]:
        """The ids of the padded sentences, and their embeddings."""
        ids = pad(self._learned(batch[self.embedding.column]), p["window"], batch.layout)
        return ids, self.embedding.vectors(p["E"], ids)

    def windows(self, p: Symbols, embedded: Variable, batch: Batch) -> Variable:
        """What the encoder reads at each word."""
        if self._frozen:
            features = pad(batch["features"], p["window"], batch.layout)
            embedded += self._frozen.vectors(self._of_frozen(p), features)
        return self._window.apply(p, embedded, batch)

    def alone(self, p: Symbols, features: Variable) -> Variable:
        """`embed` and `windows` for a network that `reads_words_alone`, from rows of features."""
        x = SummedEmbedding().vectors(p["E"], self._learned(features))
        return x + self._frozen.vectors(self._of_frozen(p), features) if self._frozen else x

    def losses(self, p: Symbols, x: Variable, batch: Batch) -> Variable:
        """From `windows` to each word's loss, with its share of the intent's."""
        h, layout = self._encoder.apply(p, x, batch), batch.layout
        scored = self._scorer.apply(p, h, batch)
        if isinstance(self.head, JointHead):
            inputs = scored, self._intents.apply(p, h, batch), batch["labels"], batch["intents"]
            return layout.words_only(self.head.joint_losses(self._of_head(p), *inputs, layout))
        losses = self.head.losses(self._of_head(p), scored, batch["labels"], layout)
        if self.has_intents:
            scores, weight = self._intents.apply(p, h, batch), self._of_intents(p)["intent_weight"]
            losses += weight * Softmax().losses({}, scores, batch["intents"], layout)
        return layout.words_only(losses)

    def scores(self, p: Symbols, x: Variable, batch: Batch) -> list[Variable]:
        """From `windows` to each word's label scores and, if it has intents, its sentence's."""
        h, own = self._encoder.apply(p, x, batch), self._of_head(p)
        scored = self._scorer.apply(p, h, batch)
        if isinstance(self.head, JointHead):
            return self.head.joint_scores(
                own, scored, self._intents.apply(p, h, batch), batch.layout
            )
        labels = self.head.scores(own, scored, batch.layout)
        return [labels, self._intents.apply(p, h, batch)] if self.has_intents else [labels]

    def decode(self, p: Symbols, scores: Variable, batch: Batch) -> list[Variable]:
        """From the labels' `scores` to the best labels, and the probability of each."""
        return self.head.decode(self._of_head(p), scores, batch.layout)

    def _learned(self, ids: Variable) -> Variable:
        """Those that are rows of E."""
        return self._frozen.other_features(ids) if self._frozen and ids.ndim == 2 else ids

    def _added(self, block: Block, prefix: str, *, always: bool = False) -> Block:
        """As a block that picks its own arrays out of ``p``."""
        arrays, width, apply = block
        own = self._names.add(arrays, prefix, always=always)
        return Block(arrays, width, lambda p, x, batch: apply(own(p), x, batch))
