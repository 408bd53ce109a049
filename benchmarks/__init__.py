"""Our speed and memory, beside CRFsuite, JAX, PyTorch, Theano and conlleval.pl. Linux only."""
