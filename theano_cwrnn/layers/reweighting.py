"""Changes to a model's weights that its layers know nothing of."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from theano_cwrnn.layers.dropping import drop_connections
from theano_cwrnn.layers.layer import Batch, Task
from theano_cwrnn.layers.parameters import Arrays, Parameter, Role, Symbols

Parameters = dict[str, Parameter]


class Reweighting(ABC):
    """``own`` are its own arrays. It gives new values for some of the model's ``weights``."""

    @abstractmethod
    def arrays(self, parameters: Parameters, task: Task) -> Arrays:
        """Its own arrays, given the model's parameters."""

    @abstractmethod
    def in_tagging(self, own: Symbols, weights: Symbols) -> Symbols:
        """It is given NumPy arrays, once for each model, so that tagging pays nothing."""

    def in_training(self, own: Symbols, weights: Symbols, batch: Batch) -> Symbols:
        """It is given symbols, for one step."""
        return self.in_tagging(own, weights)


@dataclass(frozen=True)
class DropConnect(Reweighting):
    """Each step trains a random part of the weights of some ``roles`` (§2.2.3.2.2).

    Tagging uses each weight's mean over all such parts.
    """

    rate: float
    roles: Collection[Role] = ("input", "recurrent", "output")

    def arrays(self, parameters: Parameters, task: Task) -> Arrays:
        """The share to keep of every weight with a role, so that one compile serves any roles."""
        return {
            f"keep.{name}": np.array(1 - self.rate * (parameter.role in self.roles), np.float32)
            for name, parameter in parameters.items()
            if parameter.role
        }

    def in_tagging(self, own: Symbols, weights: Symbols) -> Symbols:
        return {name: weights[name] * keep for name, keep in _shares(own).items()}

    def in_training(self, own: Symbols, weights: Symbols, batch: Batch) -> Symbols:
        seed = batch["noise"][0]
        return {n: drop_connections(weights[n], keep, seed) for n, keep in _shares(own).items()}


def _shares(own: Symbols) -> Symbols:
    return {name.removeprefix("keep."): keep for name, keep in own.items()}


class LabelParts(Reweighting):
    """A label's column of ``Wo`` also gets one for each part that it shares with other labels.

    ``B-from.city`` has the parts B, from.city, from and city.
    """

    def arrays(self, parameters: Parameters, task: Task) -> Arrays:
        columns: dict[tuple[int, str], list[int]] = {}
        for number, label in enumerate(task.labels):
            role, _, kind = label[2:].rpartition(".")
            for part in enumerate([label[0], label[2:], role, kind]):
                columns.setdefault(part, []).append(number)
        shared = sorted({tuple(each) for each in columns.values() if len(each) > 1}) or [()]
        parts = np.array([np.isin(range(task.n_labels), each) for each in shared], np.float32)
        return {"parts": parts, "Wp": Parameter("bias", (parameters["Wo"].shape[0], len(parts)))}

    def in_tagging(self, own: Symbols, weights: Symbols) -> Symbols:
        return {"Wo": weights["Wo"] + own["Wp"].dot(own["parts"])}
