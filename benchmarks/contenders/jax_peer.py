"""JAX: one jitted call a sentence, with the weights donated."""

import os
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

from benchmarks.contenders import Pass
from benchmarks.contenders.peer import Array, Arrays, Peer
from benchmarks.workload import Ids, Sentences, Workload

# On one core, handing work to another thread only costs time.
jax.config.update("jax_cpu_enable_async_dispatch", False)
# Compile each scan into one kernel. With that, unrolling gains next to nothing.
os.environ["XLA_FLAGS"] = (
    "--xla_backend_extra_options=xla_cpu_small_while_loop_byte_threshold=100000000"
)


class Contender(Peer):
    libraries = ("jax", "jaxlib")
    xp, nn = jnp, jax.nn

    def __init__(self, work: Workload) -> None:
        super().__init__(work)
        self.learn = jax.jit(self._learn, donate_argnums=0)
        self.predict = jax.jit(
            lambda p, ids, bits=None: self.scores(p, p["E"][ids], bits).argmax(-1)
        )

    def reset(self, drop_rate: float) -> None:
        self.weights = {name: jnp.array(array) for name, array in self.start.items()}
        self.keep = jnp.float32(1 - drop_rate)

    def train(self, sentences: Sentences) -> Pass:
        ids = [self.padded(words) for words in sentences.cut(sentences.words[:, None])]
        seeds = np.random.default_rng(0).integers(2**32, size=len(ids), dtype=np.uint32)
        labels, bits = sentences.cut(sentences.labels), self.bits(sentences)
        steps = jax.device_put(list(zip(ids, labels, seeds, bits, strict=True)))

        def sweep() -> list[Array]:
            losses = []
            for step in steps:
                self.weights, loss = self.learn(self.weights, self.keep, *step)
                losses.append(loss)
            jax.block_until_ready(self.weights)
            return losses

        return sweep

    def best_labels(self, padded: Ids, bits: Array) -> Ids:
        return np.asarray(self.predict(self.weights, padded, bits))

    def _learn(
        self, p: Arrays, keep: Array, ids: Array, labels: Array, seed: Array, bits: Array = None
    ) -> tuple[Arrays, Array]:
        def cost(dense: Arrays, embedded: Array) -> tuple[Array, Array]:
            dropped_out = {n: _drop(dense[n], keep, seed, i) for i, n in enumerate(self.dropped)}
            scores = jax.nn.log_softmax(self.scores(dense | dropped_out, embedded, bits)[:, 0])
            losses = -(scores * jax.nn.one_hot(labels, scores.shape[1])).sum(1)
            return losses.sum() / (labels >= 0).sum(), losses  # a label of -1 is padding

        lr, E, dense = self.settings.lr, p["E"], {n: w for n, w in p.items() if n != "E"}
        (gradients, by_rows), losses = jax.grad(cost, (0, 1), has_aux=True)(dense, E[ids])
        gradients |= {n: gradients[n] * self.mask for n in self.masked if n in gradients}
        E = E.at[ids].add(-lr * by_rows)
        E = E.at[ids].set(E[ids] / jnp.linalg.norm(E[ids], axis=-1, keepdims=True))
        return {n: w - lr * gradients[n] for n, w in dense.items()} | {"E": E}, losses

    def loop(self, matrices: Arrays, drives: Arrays, state: list[Array]) -> Array:
        """JAX's own gradient of a scan would add an outer product to each matrix at every word."""

        def scan(matrices: Arrays, drives: Arrays, state: list[Array]) -> tuple[Array, Arrays]:
            def turn(state: list[Array], now: Any) -> Any:
                (drive, fires), factors = now, {}

                def affine(name: str, factor: Array) -> Array:
                    factors[name] = factor
                    return drive[name] + factor @ matrices[name]

                state = self.step(affine, fires, *state)
                return state, (state[0], factors)

            return jax.lax.scan(turn, state, (drives, self.firing(len(drives["U"]))))[1]

        def forward(matrices: Arrays, *rest: Any) -> Any:
            outputs, pull_back, factors = jax.vjp(
                lambda *r: scan(matrices, *r), *rest, has_aux=True
            )
            return outputs, (pull_back, factors)

        def backward(saved: Any, by_outputs: Array) -> Any:
            pull_back, factors = saved
            by_drives, by_state = pull_back(by_outputs)
            gradients = {n: jnp.einsum("tbi,tbo->io", a, by_drives[n]) for n, a in factors.items()}
            return gradients, by_drives, by_state

        outputs = jax.custom_vjp(lambda *arguments: scan(*arguments)[0])
        outputs.defvjp(forward, backward)
        return outputs(matrices, drives, state)

    def windows(self, rows: Array, size: int) -> Array:
        return jnp.concatenate([rows[i : len(rows) - size + 1 + i] for i in range(size)], axis=-1)

    def split(self, gates: Array, parts: int) -> list[Array]:
        return jnp.split(gates, parts, axis=-1)


def _drop(weight: Array, keep: Array, seed: Array, stream: int) -> Array:
    """Hashed as ours are. jax.random's fastest generator makes a step nearly 3 times as slow."""
    bits = jnp.arange(weight.size, dtype=jnp.uint32).reshape(weight.shape) + seed + (stream << 24)
    bits = (bits ^ bits >> 16) * np.uint32(0x85EBCA6B)
    bits = (bits ^ bits >> 13) * np.uint32(0xC2B2AE35)
    return weight * (bits >> 8 < (keep * 2**24).astype(jnp.uint32))
