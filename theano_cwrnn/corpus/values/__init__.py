"""What a user knows of slots beyond the sentences: lists of values, and synonyms."""
