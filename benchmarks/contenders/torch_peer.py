"""PyTorch, eager, with SGD by hand.

Of its built-in layers only the LSTM is our model: nn.RNN has no sigmoid, and nn.GRU applies its
reset gate after the product.
"""

from functools import partial

import torch
from torch import Tensor

from benchmarks.contenders import Pass
from benchmarks.contenders.peer import Array, Arrays, Peer
from benchmarks.workload import Ids, Sentences, Workload

torch.set_flush_denormal(True)


class Contender(Peer):
    libraries = ("torch",)
    xp = nn = torch

    def __init__(self, work: Workload) -> None:
        super().__init__(work)
        self.mask = torch.from_numpy(self.mask)
        longest = max(sentences.lengths.max() for sentences in work.tasks.values())
        self.fires = torch.from_numpy(self.firing(longest)).unbind()

    def reset(self, drop_rate: float) -> None:
        self.dense = {n: torch.tensor(w, requires_grad=n != "E") for n, w in self.start.items()}
        self.E, self.keep = self.dense.pop("E"), 1 - drop_rate

    def train(self, sentences: Sentences) -> Pass:
        singles = sentences.cut(sentences.words[:, None])
        ids = [torch.tensor(self.padded(words)[:, 0]).long() for words in singles]
        labels = [torch.tensor(labels).long() for labels in sentences.cut(sentences.labels)]
        bits = list(map(_tensor, self.bits(sentences)))
        return lambda: list(map(self._learn, ids, labels, bits))

    @torch.inference_mode()
    def best_labels(self, padded: Ids, bits: Array) -> Ids:
        embedded = torch.embedding(self.E, torch.from_numpy(padded))
        return self.scores(self.dense, embedded, _tensor(bits)).numpy().argmax(-1)

    def _learn(self, ids: Tensor, labels: Tensor, bits: Tensor | None) -> Tensor:
        p, lr, embedded = self.dense, self.settings.lr, self.E.index_select(0, ids).requires_grad_()
        dropped_out = {n: p[n] * torch.empty_like(p[n]).bernoulli_(self.keep) for n in self.dropped}
        scores = self.scores(p | dropped_out, embedded[:, None], bits).squeeze(1)
        losses = torch.nn.functional.cross_entropy(scores, labels, reduction="none")
        losses.mean().backward()
        with torch.no_grad():
            for name, weight in p.items():
                if name in self.masked:
                    weight.addcmul_(weight.grad, self.mask, value=-lr)
                else:
                    weight.add_(weight.grad, alpha=-lr)
                weight.grad = None
            rows = self.E.index_add_(0, ids, embedded.grad, alpha=-lr).index_select(0, ids)
            self.E.index_copy_(0, ids, rows / rows.norm(dim=1, keepdim=True))
        return losses.detach()

    def layer(self, p: Arrays, x: Tensor, prefix: str = "") -> Tensor:
        if self.shape.cell != "lstm":
            return super().layer(p, x, prefix)
        W, U, b, h0, c0 = (p[prefix + name] for name in ("W", "U", "b", "h0", "c0"))
        state = [first.expand(1, x.shape[1], -1) for first in (h0, c0)]
        weights = [W.T, U.T, b, torch.zeros_like(b)]
        return torch.lstm(x, state, weights, True, 1, 0.0, x.requires_grad, False, False)[0]

    def loop(self, matrices: Arrays, drives: Arrays, state: list[Tensor]) -> Tensor:
        fixed = {name: matrix.detach() for name, matrix in matrices.items()}
        rows = {name: iter(drive.unbind()) for name, drive in drives.items()}
        factors: dict[str, list[Tensor]] = {name: [] for name in drives}

        def affine(name: str, factor: Tensor) -> Tensor:
            factors[name].append(factor)
            return torch.addmm(next(rows[name]), factor, fixed[name])

        outputs = []
        for fires in self.fires[: len(drives["U"])]:
            state = self.step(affine, fires, *state)
            outputs.append(state[0])
        if torch.is_grad_enabled():
            for name, drive in drives.items():
                stacked = torch.cat(factors[name]).detach()
                drive.register_hook(partial(_pass_back, matrices[name], stacked))
        return torch.stack(outputs)

    def windows(self, rows: Tensor, size: int) -> Tensor:
        return rows.unfold(0, size, 1).transpose(-1, -2).flatten(-2)

    def split(self, gates: Tensor, parts: int) -> list[Tensor]:
        return list(gates.chunk(parts, -1))


def _tensor(bits: Array) -> Tensor | None:
    return None if bits is None else torch.from_numpy(bits)


def _pass_back(matrix: Tensor, factors: Tensor, by_drives: Tensor) -> None:
    """The gradient that the loop's detached matrix missed, as one product."""
    matrix.backward(factors.T @ by_drives.flatten(0, 1))
