"""``python -m benchmarks.crfsuite CORPUS FILE`` trains the CRFsuite peer."""

import sys

from theano_cwrnn.corpus import load_corpus
from theano_cwrnn.studies.default.crfsuite import train

if __name__ == "__main__":
    train(load_corpus(sys.argv[1]).train, sys.argv[2])
