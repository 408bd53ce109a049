"""``cwrnn evaluate``"""

import json
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from theano_cwrnn.cli import options
from theano_cwrnn.cli.display import say, show, warn, working
from theano_cwrnn.corpus import Reading
from theano_cwrnn.corpus.loading import corpus_name, load_contents, split_of, title_of
from theano_cwrnn.corpus.noise.heard_files import Heard
from theano_cwrnn.corpus.noise.kinds import KINDS, Noise, noises_named
from theano_cwrnn.corpus.splits import Split
from theano_cwrnn.corpus.survey import unseen_slots
from theano_cwrnn.corpus.text_files import counted, read_lines
from theano_cwrnn.errors import UserError
from theano_cwrnn.files import write_atomically

if TYPE_CHECKING:
    from theano_cwrnn.inference.evaluation import Score
    from theano_cwrnn.tagger import Tagger

Predictions = Annotated[Path | None, Option(help="Also write this new file, for conlleval.")]
OutOfScope = Annotated[
    Path | None, Option(metavar="FILE", help="Lines of raw text that the model should decline.")
]
Noises = Annotated[
    list[str] | None,
    Option(
        metavar="KIND[:RATE]", help=f"Score with noise too: all, {', '.join(KINDS)}. Repeatable."
    ),
]
Page = Annotated[Path | None, Option(metavar="PAGE", help="Also write this new page of mistakes.")]


@options.with_reading
def evaluate(
    folder: options.Run,
    data: options.Files,
    as_json: options.Json = False,
    html: Page = None,
    predictions: Predictions = None,
    out_of_scope: OutOfScope = None,
    noise: Noises = None,
    heard: options.Heard = None,
    fold: options.Fold = 0,
    code: options.Code = None,
    *,
    reading: Reading,
) -> None:
    """Score a tagger on a corpus's test split, or on whole files.

    With --heard, it is scored on what the recogniser heard of those sentences.
    """
    for option, path in (("--html", html), ("--predictions", predictions)):
        if path and path.exists():
            raise UserError(f"{path} exists. Choose another name for {option}.")
    if html and predictions and html.resolve() == predictions.resolve():
        raise UserError("Give --html and --predictions different files.")

    noises = noises_named(noise or [])
    strays = _stray_lines(out_of_scope, reading.encoding) if out_of_scope else []

    from theano_cwrnn.cli.score_tables import heard_tables, score_tables
    from theano_cwrnn.inference.evaluation import as_columns
    from theano_cwrnn.inference.thresholds import Confidences
    from theano_cwrnn.inference.tokenising import Splitter
    from theano_cwrnn.tagger import Tagger

    tagger = Tagger.load(folder)
    if as_trained := bool(tagger.vocabulary.cuts) and not reading.cut_words:
        reading = replace(reading, cut_words="split")
    source = load_contents(data, fold=fold, reading=reading)
    sentences = split_of(source, "test", data)
    warn(source.remarks)
    if heard:
        found = Heard.read(heard, sentences, reading.encoding)
        sentences = found.of(sentences, Splitter(tagger.vocabulary).words)
        warn(found.remarks)
    if as_trained and (cut := sum(bool(sentence.glued) for sentence in sentences)):
        say(f"In {counted(cut, 'sentence')}, words are split where spans cut them, as in training.")
    warn(unseen_slots(sentences, title_of(data), tagger.vocabulary.labels))
    if synthetic := corpus_name(data) == "demo":
        say("The demo corpus is synthetic: this score says nothing about real text.")
    with working(
        f"Tagging {counted(len(sentences), 'sentence')}. A model's first use compiles it."
    ):
        evaluation = tagger.evaluate(sentences)
        confidences = Confidences.of(
            evaluation, [each.confidence for each in tagger.tag_lines(strays)]
        )
        noisy = {each: _score_with(each, tagger, sentences) for each in noises}
    score, tables = evaluation.score, score_tables(evaluation.score, confidences, noisy)
    if predictions:
        write_atomically(predictions, as_columns(sentences, evaluation.labels))
    if html:
        from theano_cwrnn.cli.mistakes import mistakes_page

        names = title_of([Path(path).name for path in data])
        title = f"{folder.resolve().name} on {names}{' (synthetic)' * synthetic}"
        page_tables = [*heard_tables(score), *tables]
        write_atomically(html, mistakes_page(evaluation, tagger.vocabulary, title, page_tables))
        say(f"Wrote {html}.")
    if as_json:
        about = {"data": title_of(data), "synthetic": synthetic}
        by_noise = [
            vars(each) | {"f1": own.f1, "intent_accuracy": own.intent_accuracy}
            for each, own in noisy.items()
        ]
        print(json.dumps(about | score.as_dict() | confidences.as_dict() | {"noise": by_noise}))
        return
    print(score.report(), end="")
    for table in tables:
        show(table)


def _score_with(noise: Noise, tagger: "Tagger", sentences: Split) -> "Score":
    noisy = noise.added_to(sentences)
    if all(old.words == new.words for old, new in zip(sentences, noisy, strict=True)):
        say(f"The noise {noise} changes none of these sentences, so its row shows nothing.")
    return tagger.score(noisy)


def _stray_lines(path: Path, encoding: str) -> list[str]:
    if path.suffix.lower() in (".yml", ".yaml", ".json", ".jsonl", ".csv", ".tsv", ".conll"):
        sentences = load_contents(path, reading=Reading(encoding=encoding)).sentences
        lines = [" ".join(sentence.words) for sentence in sentences]
    elif not (lines := [line for line in read_lines(path, encoding) if line.strip()]):
        raise UserError(f"{path} is empty. Put a sentence that should be declined on each line.")
    say(f"{path} has {counted(len(lines), 'sentence')} out of scope.")
    return lines
