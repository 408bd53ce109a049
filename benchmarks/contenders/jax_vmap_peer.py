"""JAX as it is usually vectorised: sentences padded to the longest, a scan an epoch, a vmap."""

import jax
import jax.numpy as jnp
import numpy as np

from benchmarks.contenders.jax_peer import Contender
from benchmarks.contenders.peer import Array, Arrays
from benchmarks.workload import Ids, Sentences, Workload


class VectorisedPeer(Contender):
    """Only for models that read left to right, which padding at the end does not disturb."""

    def __init__(self, work: Workload) -> None:
        super().__init__(work)
        self.epoch = jax.jit(jax.vmap(self._epoch, (0, 0, None, None)), donate_argnums=0)
        self.predict_each = jax.jit(jax.vmap(self.predict, (0, None)))

    def rectangle(self, sentences: Sentences) -> tuple[Ids, Ids]:
        """(time, sentence) ids with their margins, and labels. Padding has the label -1."""
        present = np.arange(sentences.lengths.max()) < sentences.lengths[:, None]
        words, labels = np.full(present.shape, len(self.start["E"]) - 1), np.full(present.shape, -1)
        words[present], labels[present] = sentences.words, sentences.labels
        return self.padded(words.T), labels.T

    def fit(self, train: Sentences, held_out: list[Sentences], trials: int, epochs: int) -> Array:
        """Train, tagging after each epoch. Gives the losses of the first, which is not shuffled."""
        weights = {name: jnp.stack([array] * trials) for name, array in self.start.items()}
        ids, labels = self.rectangle(train)
        tagged = [jnp.asarray(self.rectangle(sentences)[0]) for sentences in held_out]
        rng, losses = np.random.default_rng(0), []
        orders = np.tile(np.arange(len(train.lengths)), (trials, 1))
        for _ in range(epochs):
            weights, by_word = self.epoch(weights, orders, ids, labels)
            losses.append(np.asarray(by_word[0]))
            jax.device_get([self.predict_each(weights, words) for words in tagged])
            orders = rng.permuted(orders, axis=1)
        return losses[0][labels.T >= 0]

    def _epoch(self, p: Arrays, order: Array, ids: Array, labels: Array) -> tuple[Arrays, Array]:
        def step(p: Arrays, i: Array) -> tuple[Arrays, Array]:
            return self._learn(p, 1.0, ids[:, i, None], labels[:, i], 0)

        return jax.lax.scan(step, p, order)
