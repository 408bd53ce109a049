"""Small files, made from the demo corpus, for the names that the docs' examples take as given."""

import re
from pathlib import Path

from theano_cwrnn import Settings, load_corpus
from theano_cwrnn.inference.evaluation import as_columns


def columns(path):
    demo = load_corpus("demo")
    sentences = demo.train[:40] if "train" in path.stem else demo.valid[:30]
    blocks = (map("{} {}\n".format, s.words, s.labels) for s in sentences)
    path.write_text("\n".join(map("".join, blocks)))


def vectors(path):
    path.write_text("to 0.1 0.2 0.3\ndublin 0.3 -0.2 0.1\n")


def predictions(path):
    sentences = load_corpus("demo").test
    path.write_text(as_columns(sentences, [sentence.labels for sentence in sentences]))


def run_folder(path):
    from theano_cwrnn.training.job import Job
    from theano_cwrnn.training.runs import open_run

    with open_run(
        path, Job(load_corpus("demo"), Settings(recipe="thesis", hidden=8, epochs=2))
    ) as run:
        list(run.epochs())


MAKERS = {
    r"\w+\.conll": columns,
    r"glove[\w.]*\.txt|[\w.]+\.vec": vectors,
    r"(clockwork|elman)\.txt": predictions,
    r"runs/(clockwork|elman)": run_folder,
}


def provide(example):
    """Make each file that the example names, unless an earlier one has."""
    for name in re.findall(r"[\w./-]+", example):
        for pattern, make in MAKERS.items():
            if re.fullmatch(pattern, name) and not Path(name).exists():
                make(Path(name))
