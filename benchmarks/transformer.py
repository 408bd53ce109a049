"""Fine-tune the transformer on each sample of ``make reproduce-few-examples``, into results/."""

import time
from itertools import product
from pathlib import Path

import torch

import conlleval
from benchmarks.contenders.transformer_peer import FineTuned
from theano_cwrnn.corpus import Corpus, load_corpus
from theano_cwrnn.lab.results import Results
from theano_cwrnn.studies.few_examples.samples import CORPORA, MINILM, SAMPLES, SIZES, sample
from theano_cwrnn.studies.few_examples.transformer import PeerRun, best_run, read_runs, write_runs

RESULTS = Results(Path(__file__).parents[1] / "results")
EPOCHS = {200: 25, 2000: 5}
RATES = {200: (1e-4, 3e-4, 6e-4), 2000: (1.5e-4, 4e-4)}


def main() -> None:
    """The first sample tries each rate, and the others take its best. Finished runs are kept."""
    torch.set_num_threads(1)
    for size, corpus in product(SIZES, map(load_corpus, CORPORA)):
        first, *others = (sample(corpus, size, seed) for seed in range(SAMPLES))
        for rate in RATES[size]:
            _run(first, rate, 0)
        best = best_run(read_runs(RESULTS), first)
        for seed, other in enumerate(others, start=1):
            _run(other, best.rate, seed)


def _run(data: Corpus, rate: float, seed: int) -> None:
    runs, train = read_runs(RESULTS), [*data.train, *data.valid]
    size, epochs, began = len(train), EPOCHS[len(train)], time.process_time()
    if any((r.fingerprint, r.rate, r.epochs) == (data.fingerprint, rate, epochs) for r in runs):
        return
    predicted = FineTuned(MINILM, train, rate, epochs, seed).predict([s.words for s in data.test])
    f1 = conlleval.score([sentence.labels for sentence in data.test], predicted).f1
    seconds = round(time.process_time() - began)
    print(f"{data.name}, {size} sentences, sample {seed}, rate {rate}: F1 {f1:.2f}", flush=True)
    write_runs(
        RESULTS, [*runs, PeerRun(data.name, size, data.fingerprint, rate, epochs, f1, seconds)]
    )


if __name__ == "__main__":
    main()
