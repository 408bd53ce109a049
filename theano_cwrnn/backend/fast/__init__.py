"""Rewrites and kernels for PyTensor's Numba backend. None of them knows a model's name."""
