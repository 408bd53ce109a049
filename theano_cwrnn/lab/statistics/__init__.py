"""Intervals and paired tests. Most of it needs SciPy, which is slow to import."""
