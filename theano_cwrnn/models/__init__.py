"""Every model by name. A model is a composition of layers, and its own options."""

from theano_cwrnn.models import cited, slides, thesis  # noqa: F401  (each registers a family)
from theano_cwrnn.models.composition import Composition, labeller
from theano_cwrnn.models.registry import MODELS, Choices, Model, model, model_named

__all__ = ["MODELS", "Choices", "Composition", "Model", "labeller", "model", "model_named"]
