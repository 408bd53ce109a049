"""What else was tried for the systems that miss their published figure by over half a point."""

from collections.abc import Mapping

from theano_cwrnn.corpus import Corpus
from theano_cwrnn.lab.experiment import GroupedPlan
from theano_cwrnn.lab.keys import Key
from theano_cwrnn.settings import Settings
from theano_cwrnn.studies.cited.plan import Changes, seeds_plan

SEEDS = 3

#: Changes to a system's chosen settings. None of them replaces its row in the table.
ATTEMPTS: dict[Key, Changes] = {
    Key("yao-rnn", "dropout 0.25"): {"dropout": 0.25},
    Key("yao-rnn", "all the sentences, 50 epochs"): {"refit": True, "epochs": 50},
    Key("bi-cnn", "dropout 0.25"): {"dropout": 0.25},
    Key("deep-encoder-labeler", "all the sentences, 20 epochs"): {"refit": True, "epochs": 20},
    Key("joint-attention", "word dropout 0.25"): {"word_dropout": 0.25},
}


def attempts_plan(atis: Corpus, chosen: Mapping[str, Settings]) -> GroupedPlan:
    rows = {key: chosen[key.group].replace(**changes) for key, changes in ATTEMPTS.items()}
    return seeds_plan(atis, rows, SEEDS)
