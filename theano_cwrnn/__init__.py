"""Clockwork RNNs for slot filling, as symbolic Theano graphs."""

__version__ = "0.1.0"
