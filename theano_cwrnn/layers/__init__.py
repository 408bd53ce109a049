"""Building blocks that take and return plain Theano expressions.

A sentence is a matrix with a row for each word, so where the thesis writes ``W x`` we write
``dot(x, W)``: our matrices are the transposes of its own.
"""
