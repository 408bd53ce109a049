"""The named corpora, a module each, and how their files are fetched."""
