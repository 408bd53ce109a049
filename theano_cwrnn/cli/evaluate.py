"""``cwrnn evaluate``"""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import conlleval
from theano_cwrnn.cli import options
from theano_cwrnn.cli.display import say, working
from theano_cwrnn.corpus import load_test_sentences
from theano_cwrnn.errors import UserError
from theano_cwrnn.files import write_atomically

Predictions = Annotated[Path | None, Option(help="Also write this new file, for conlleval.")]


def evaluate(
    folder: Annotated[Path, Argument(metavar="DIR", help="A run's folder.")],
    data: options.Data,
    as_json: options.Json = False,
    predictions: Predictions = None,
    fold: options.Fold = 0,
) -> None:
    """Score a tagger on a corpus's test split, or on a whole file."""
    if predictions and predictions.exists():
        raise UserError(f"{predictions} exists. Choose another name for --predictions.")
    sentences = load_test_sentences(data, fold=fold)

    from theano_cwrnn.tagger import Tagger, as_columns

    tagger = Tagger.load(folder)
    if synthetic := data.lower() == "demo":
        say("The demo corpus is synthetic: this score says nothing about real text.")
    with working(f"Tagging {len(sentences):,} sentences. A model's first use compiles it."):
        predicted = tagger.predict([sentence.words for sentence in sentences])
    if predictions:
        write_atomically(predictions, as_columns(sentences, predicted))
    score = conlleval.score([sentence.labels for sentence in sentences], predicted)
    if as_json:
        print(json.dumps({"data": data, "synthetic": synthetic, **score.as_dict()}))
    else:
        print(score.report(), end="")
