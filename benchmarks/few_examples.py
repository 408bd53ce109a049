"""Train the peers of ``make reproduce-few-examples`` on its samples, into results/."""

from collections.abc import Callable
from itertools import product
from pathlib import Path

import conlleval
from theano_cwrnn.corpus import Corpus, load_corpus
from theano_cwrnn.lab.results import Results
from theano_cwrnn.studies.few_examples import peers, samples
from theano_cwrnn.studies.few_examples.peers import BAG_OF_WORDS, TRANSFORMER, PeerRun

RESULTS = Results(Path(__file__).parents[1] / "results")
EPOCHS = {200: 25, 2000: 5}
RATES = {200: (1e-4, 3e-4, 6e-4), 2000: (1.5e-4, 4e-4)}
INVERSE_PENALTIES, LONGEST_NGRAMS = (1, 10, 100), (1, 2)


def main() -> None:
    """Finished runs are kept."""
    seeds, snips = range(samples.SAMPLES), load_corpus("snips")
    few = [samples.sample_by_intent(snips, samples.EXAMPLES_AN_INTENT, seed) for seed in seeds]
    grid = [{"c": c, "ngrams": n} for c, n in product(INVERSE_PENALTIES, LONGEST_NGRAMS)]
    _search(BAG_OF_WORDS, _bag_of_words, few, grid)
    for size, corpus in product(samples.SIZES, map(load_corpus, samples.CORPORA)):
        grid = [{"rate": rate, "epochs": EPOCHS[size]} for rate in RATES[size]]
        _search(TRANSFORMER, _transformer, [samples.sample(corpus, size, s) for s in seeds], grid)


def _search(
    peer: str, score: Callable[..., float], data: list[Corpus], grid: list[dict[str, float]]
) -> None:
    """The first sample tries each setting, and the others take its best."""
    for seed, sample in enumerate(data):
        best = peers.best_run(peers.read_runs(RESULTS), peer, data[0].fingerprint)
        for settings in [best.settings] if seed else grid:
            runs, about = peers.read_runs(RESULTS), (peer, sample.fingerprint, settings)
            if about in [(run.peer, run.fingerprint, run.settings) for run in runs]:
                continue
            size, found = len(sample.train + sample.valid), score(sample, seed, **settings)
            print(f"{peer}, {size} of {sample.name}, {settings}: {found:.2f}", flush=True)
            run = PeerRun(peer, sample.name, size, sample.fingerprint, settings, found)
            peers.write_runs(RESULTS, [*runs, run])


def _transformer(sample: Corpus, seed: int, rate: float, epochs: int) -> float:
    from benchmarks.contenders.transformer_peer import FineTuned

    tuned = FineTuned(samples.MINILM, sample.train + sample.valid, rate, epochs, seed)
    predicted = tuned.predict([sentence.words for sentence in sample.test])
    return conlleval.score([sentence.labels for sentence in sample.test], predicted).f1


def _bag_of_words(sample: Corpus, _: int, c: float, ngrams: int) -> float:
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline

    train, test = (
        ([" ".join(s.words) for s in split], [s.intent for s in split])
        for split in (sample.train + sample.valid, sample.test)
    )
    model = make_pipeline(TfidfVectorizer(ngram_range=(1, ngrams)), LogisticRegression(C=c))
    return 100 * model.fit(*train).score(*test)


if __name__ == "__main__":
    main()
