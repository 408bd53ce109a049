"""A model with its sizes: its arrays, its expressions, and the compiled graphs that tag."""

from theano_cwrnn.network.assembly import Network

__all__ = ["Network"]
