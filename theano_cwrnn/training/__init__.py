"""Fitting a network to sentences. Nothing here ever sees a test split."""
