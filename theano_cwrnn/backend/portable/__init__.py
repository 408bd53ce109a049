"""Symbolic graphs as ONNX, which runs with no compiler."""
