"""A trained tagger as a package of its own, which needs no compiler."""
