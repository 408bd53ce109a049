"""CLINC150 (Larson et al., 2019): 150 intents, no slots, and queries that fit none of them."""

import json

from theano_cwrnn.corpus.datasets.downloads import GITHUB, Mirror, fetch
from theano_cwrnn.corpus.sentence import Sentence
from theano_cwrnn.corpus.splits import Corpus, Split
from theano_cwrnn.corpus.tokens import tokenise
from theano_cwrnn.corpus.vocabulary import Vocabulary

FULL = Mirror(
    f"{GITHUB}/clinc/oos-eval/828f8093932c8fe6ca7936c3d2e52903b1c523de/data/data_full.json",
    "36923c3705a59e08fe9c3883d8bc2dd966ef93e22cb78ac41171782a698d56e0",
)


def load_clinc150() -> Corpus:
    """The queries that are in scope."""
    splits = _splits()
    train, valid, test = (_sentences(splits[name]) for name in ("train", "val", "test"))
    return Corpus("clinc150", train, valid, test, Vocabulary.from_training(train))


def out_of_scope_for_validation() -> Split:
    return _sentences(_splits()["oos_val"])


def _splits() -> dict[str, list[list[str]]]:
    return dict(json.loads(fetch("clinc150", FULL).read_bytes()))


def _sentences(rows: list[list[str]]) -> Split:
    split = ((tokenise(text).words, intent) for text, intent in rows)
    return tuple(Sentence(words, ("O",) * len(words), intent=intent) for words, intent in split)
