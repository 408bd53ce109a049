"""Each model's ONNX, against the library's own plain evaluation of the batched graph."""

import numpy as np
import pytest
from tiny import CITED, EVERY_MODEL, SIZES, python_mode, random_weights

from theano_cwrnn import Settings, Tagger, UserError, load_corpus
from theano_cwrnn.backend import symbol
from theano_cwrnn.inference.encoding import encode
from theano_cwrnn.inference.exported.runtime import OnnxRuntime
from theano_cwrnn.inference.members import stack
from theano_cwrnn.network import Network
from theano_cwrnn.network.compiled import CompiledNetwork
from theano_cwrnn.training.fitting import fit_vocabulary

DEMO = load_corpus("demo")
SENTENCES = [["to"], [], *(sentence.words for sentence in DEMO.test[:3])]
REFUSED = {"k-san": "a dependency parse", "r-birnn-vote": "its members vote"}


def untrained(model, **changes):
    own = {"recipe": "paper", "lr": 0.01, "window": 5} if model in CITED else {}
    settings = Settings(model, given=SIZES | own | changes)
    train = DEMO.train[:20]
    vocabulary = fit_vocabulary(settings, DEMO.vocabulary, train)
    network = Network.of(settings, vocabulary)
    members = [random_weights(network, seed) for seed in range(settings.ensemble)]
    return Tagger(settings, vocabulary, stack(members)), members


def check(tagger, members, folder):
    from theano_cwrnn.export.graph import onnx_of

    (path := folder / "model.onnx").write_bytes(onnx_of(tagger))
    encoded = encode(SENTENCES, tagger.vocabulary)
    with python_mode():
        members = list(map(tagger.network.tagging_weights, members))
        expected = CompiledNetwork(tagger.network, rewrites=False).read(members, encoded)
    found = OnnxRuntime(path, None).read(encoded)
    assert found.labels.tolist() == expected.labels.tolist()
    assert np.allclose(found.confidences, expected.confidences, atol=2e-5)


@pytest.mark.parametrize(
    "model", [m for m in EVERY_MODEL if m not in REFUSED and not (m in CITED and "clocked" in m)]
)
def test_a_model_gives_the_same_labels_and_confidences(model, tmp_path):
    check(*untrained(model), tmp_path)


@pytest.mark.parametrize(
    ("model", "changes"),
    [
        ("bi-gru", {"recipe": "tuned", "lr": 0.01, "window": 1, "ensemble": 3}),
        ("cwrnn", {"ensemble": 2, "reading": "count-from-one"}),
        ("conv-cwrnn", {"reading": "square-filter,squashed-convolution"}),
        ("conv-cwrnn", {"reading": "window-after-convolution"}),
    ],
)
def test_so_does_an_ensemble_or_another_reading(model, changes, tmp_path):
    check(*untrained(model, **changes), tmp_path)


@pytest.mark.parametrize(
    "graph",
    [
        lambda x: x[x > 0],
        lambda x: x % 2,
        lambda x: x[:: x.shape[0]],
        lambda x: x.cumsum(),
        lambda x: (x > 0).max(keepdims=True),
    ],
)
def test_an_operation_that_we_would_get_wrong_is_refused(graph):
    from theano_cwrnn.backend.portable.model import Port, to_onnx
    from theano_cwrnn.backend.portable.writer import UntranslatableError

    x = symbol("x", 1)
    with pytest.raises(UntranslatableError):
        to_onnx({"x": Port(x, ["n"])}, {"y": Port(graph(x), ["m"])}, {})


@pytest.mark.parametrize(("model", "reason"), REFUSED.items())
def test_a_model_that_cannot_be_exported_is_refused_by_name(model, reason, tmp_path):
    with pytest.raises(UserError, match=f"{model} cannot be exported.*{reason}"):
        check(*untrained(model), tmp_path)
