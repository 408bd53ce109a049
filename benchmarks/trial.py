"""Train on ATIS by the thesis's recipe: ``python -m benchmarks.trial MODEL EPOCHS``.

It prints the time at which its first training step was done.
"""

import sys
import time
from dataclasses import replace

from theano_cwrnn.corpus import load_corpus
from theano_cwrnn.settings import Settings
from theano_cwrnn.training.loop import Trainer


def main(model: str, epochs: int) -> None:
    atis, settings = load_corpus("atis"), Settings(model, "thesis", epochs=max(epochs, 1))
    trainer = Trainer(settings, atis.vocabulary, atis.train, atis.valid)
    trainer.compile()
    progress, sentences = trainer.start(), trainer.scored.steps(1)
    trainer.scored.engine.train(progress.weights, replace(sentences, spans=sentences.spans[:1]))
    print(time.monotonic())
    if epochs:
        list(trainer.epochs(progress))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
