"""Sentences as people really say or type them, with labels that are still right."""
