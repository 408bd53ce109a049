"""Tag a corpus's held-out text once: ``python -m benchmarks.first_pass WHO CORPUS MODEL``.

Both taggers remember each word's features, so a second pass in one process would flatter them.
"""

import json
import sys
from collections.abc import Callable
from time import perf_counter

import conlleval
import theano_cwrnn
from benchmarks.results import Figures, library_versions
from theano_cwrnn.corpus import Corpus, load_corpus
from theano_cwrnn.studies.default import crfsuite
from theano_cwrnn.studies.default.crfsuite import Words

LOADERS = {"ours": lambda model: theano_cwrnn.Tagger.load(model).predict, "CRFsuite": crfsuite.load}
LIBRARIES = {"ours": ("pytensor", "numba"), "CRFsuite": ("python-crfsuite",)}


def measure(predict: Callable[[Words], Words], corpus: Corpus) -> Figures:
    sentences = [sentence.words for sentence in (*corpus.valid, *corpus.test)]
    predict([["warming-up"] * 2] * 2)  # loads compiled code, and teaches no cache a real word
    began = perf_counter()
    labels = predict(sentences)
    seconds = perf_counter() - began
    score = conlleval.score([s.labels for s in corpus.test], labels[len(corpus.valid) :])
    return {"seconds": seconds / len(sentences), "f1": score.f1}


if __name__ == "__main__":
    who, name, model = sys.argv[1:]
    figures = measure(LOADERS[who](model), load_corpus(name))
    print(json.dumps(figures | {"versions": library_versions(LIBRARIES[who])}))
