"""What composition promises: any cell with any head and optimiser, and names that stay apart."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from tiny import TASK, after_training, python_mode, random_examples, tiny_network

from theano_cwrnn import Settings, Tagger, load_corpus
from theano_cwrnn.layers.cells import Elman, Hybrid
from theano_cwrnn.layers.combinators import BothWays, Chain, Parallel
from theano_cwrnn.layers.dense import Dense, relu
from theano_cwrnn.layers.gated import GRU
from theano_cwrnn.layers.layer import Batch
from theano_cwrnn.layers.parameters import Namespace, learned
from theano_cwrnn.layers.reweighting import DropConnect
from theano_cwrnn.models import MODELS, labeller
from theano_cwrnn.training.engine import Engine


def test_layers_that_use_the_same_names_keep_their_own_arrays():
    inner = Chain(Dense(3, relu), Dense(4, relu))
    arrays, width, _ = Chain(inner, Parallel(inner, inner, merge="join")).build(2, TASK)
    shapes = [array.shape for name, array in arrays.items() if name.endswith("W")]
    assert (shapes, width) == ([(2, 3), (3, 4), (4, 3), (3, 4), (4, 3), (3, 4)], 8)


def test_a_layer_is_given_its_own_arrays_and_no_others():
    names = Namespace(reserved=["words"])
    first, second = (names.add({"words": np.zeros(1)}, "mine") for _ in range(2))
    values = {name: number for number, name in enumerate(names.arrays)}
    assert "words" not in values
    assert (first(values), second(values)) == ({"words": 0}, {"words": 1})


def test_label_parts_find_the_scorer_though_the_encoder_uses_its_names(monkeypatch):
    shadowing = replace(MODELS["gru"], compose=lambda s: labeller(s, Hybrid(Elman(3))))
    monkeypatch.setitem(MODELS, "gru", shadowing)
    shapes = {n: p.shape for n, p in tiny_network("gru", label_parts=True).parameters.items()}
    assert (shapes["encoder.Wo"][0], shapes["Wo"][0], shapes["Wp"][0]) == (3, 5, 5)


def test_a_graph_that_tags_cannot_read_the_answers():
    with pytest.raises(KeyError, match="Only a graph that trains"):
        Batch()["labels"]


def test_dropconnect_finds_every_weight_of_a_bi_gru_by_its_role():
    parameters = learned(BothWays(GRU(3)).build(2, TASK).arrays)
    shares = DropConnect(0.5, ["recurrent"]).arrays(parameters, TASK)
    assert set(shares) == {f"keep.{name}" for name in parameters if "h0" not in name}
    dropped = {name for name, keep in shares.items() if keep == 0.5}
    assert dropped == {"keep.U", "keep.Uh", "keep.backward.U", "keep.backward.Uh"}


@pytest.mark.parametrize(
    ("model", "crf", "optimiser"), list(product(["jordan", "gru"], [False, True], ["sgd", "adam"]))
)
def test_any_cell_head_and_optimiser_lower_the_loss_together(model, crf, optimiser):
    network = tiny_network(model, crf=crf, optimiser=optimiser, lr=0.02)
    with python_mode():
        engine = Engine(network, rewrites=False)
        state = engine.first_state(network.initial_weights(np.random.default_rng(0)))
        before, state = after_training(engine, random_examples(4), state)
        after, _ = after_training(engine, random_examples(4), state)
    assert after.sum() < before.sum()


@pytest.mark.parametrize(
    "settings",
    [
        Settings(recipe="thesis", crf=True),
        Settings(recipe="thesis", optimiser="adam", spelling=True, word_dropout=0.2, batch=4),
        Settings("cnn-crf", optimiser="sgd"),
    ],
    ids=["thesis with a CRF", "thesis with Adam and spelling", "tuned with SGD"],
)
def test_a_recipe_with_anothers_parts_learns_at_its_default_rate(settings, tmp_path):
    demo = load_corpus("demo")
    Tagger.train(demo, settings.replace(epochs=6)).save(tmp_path)
    assert Tagger.load(tmp_path).score(demo.valid).f1 > 85
