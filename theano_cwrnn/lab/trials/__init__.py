"""One training run: what decides it, how it is observed, and what it leaves behind."""
