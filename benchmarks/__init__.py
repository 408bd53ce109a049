"""Our speed and memory, beside JAX, PyTorch, Theano and conlleval.pl. Linux only."""
