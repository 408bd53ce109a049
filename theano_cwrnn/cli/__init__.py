"""Argument parsing and display. Nothing here imports a compiler before it must."""
