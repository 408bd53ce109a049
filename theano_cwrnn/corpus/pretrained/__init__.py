"""Vectors that were trained elsewhere: where they come from, and the table that a model keeps."""
