"""Every model by name. A model is a composition of layers, and its own options."""

from importlib import import_module

from theano_cwrnn.models.composition import Composition, labeller
from theano_cwrnn.models.registry import MODELS, Choices, Model, model, model_named

# Each family registers its models as it is imported.
for _family in ("thesis", "slides", "cited"):
    import_module(f"{__name__}.{_family}")

__all__ = ["MODELS", "Choices", "Composition", "Model", "labeller", "model", "model_named"]
