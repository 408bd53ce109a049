"""The CRF against a sum over every labelling."""

from itertools import product

import numpy as np
import pytest
import reference
from numpy.testing import assert_allclose
from tiny import LABELS, tiny_network

from theano_cwrnn.inference.encoding import Encoded, spans_of
from theano_cwrnn.training.engine import Engine


@pytest.fixture(scope="module")
def decode():
    engine = Engine(tiny_network("gru", recipe="tuned", lr=0.01))

    def run(sentences, transitions):
        scores = np.concatenate(sentences).astype("f")
        columns = {"scores": scores}
        columns["words"] = np.zeros(len(scores), np.int32)
        encoded = Encoded(columns, spans_of(np.array([len(each) for each in sentences])))
        groups, origins = encoded.grouped(4)
        arrays = engine.constants | groups.columns | {"transitions": transitions.astype("f")}
        outputs = engine.decoding[0](groups.spans, arrays)[:2]
        return zip(*(encoded.cut(each[np.argsort(origins)]) for each in outputs), strict=True)

    return run


def test_the_path_and_its_marginals_are_those_of_enumeration(decode):
    rng = np.random.default_rng(0)
    transitions = rng.normal(size=(len(LABELS), len(LABELS)))
    sentences = [2 * rng.normal(size=(n, len(LABELS))) for n in (1, 2, 4, 4, 4, 4, 4, 5)]
    for scores, (labels, confidences) in zip(
        sentences, decode(sentences, transitions), strict=True
    ):
        paths = reference.crf_paths(scores, transitions, LABELS)
        assert tuple(labels) == max(paths, key=paths.get)
        marginals = [
            sum(chance for path, chance in paths.items() if path[place] == label)
            for place, label in enumerate(labels)
        ]
        assert_allclose(confidences, marginals, atol=1e-5)


@pytest.mark.parametrize(("scale", "length"), list(product([1, 30, 1000], [1, 7, 3000])))
def test_no_scores_give_an_ill_formed_chunk(decode, scale, length):
    rng = np.random.default_rng(1)
    craving_inside = [label[0] == "I" for label in LABELS]
    scores = scale * (rng.normal(size=(length, len(LABELS))) + 2 * np.array(craving_inside))
    ((labels, confidences),) = decode([scores], 3 * rng.normal(size=(len(LABELS),) * 2))
    assert reference.well_formed([LABELS[label] for label in labels])
    assert ((confidences >= 0) & (confidences <= 1.001)).all()
