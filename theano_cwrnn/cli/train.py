"""``cwrnn train``"""

from pathlib import Path
from typing import Annotated, Any

from typer import Option

from theano_cwrnn.backend.devices import device_named, library_on
from theano_cwrnn.cli import options, presets
from theano_cwrnn.cli.display import on_interrupt, say, warn, working
from theano_cwrnn.cli.own_model import blaming_own_model
from theano_cwrnn.cli.setting_options import with_settings
from theano_cwrnn.cli.sources import announce, reading_sources
from theano_cwrnn.corpus import Corpus, Reading, load_corpus
from theano_cwrnn.corpus.loading import corpus_name
from theano_cwrnn.corpus.survey import label_problems, unseen_slots
from theano_cwrnn.errors import UserError
from theano_cwrnn.models.clocks import doubling_periods
from theano_cwrnn.settings import Settings
from theano_cwrnn.training.fitting import for_saving
from theano_cwrnn.training.sources import Sources

Modules = Annotated[int | None, Option(help="So many modules, with the periods 1, 2, 4, ...")]


@options.with_reading
@with_settings
def train(
    data: options.Files,
    out: Annotated[Path, Option(help="The run's folder.")],
    model: options.Model = None,
    recipe: presets.Recipe = None,
    preset: presets.Preset = None,
    modules: Modules = None,
    pretrained: options.Pretrained = None,
    values: options.Values = None,
    classes: options.Classes = None,
    heard: options.Heard = None,
    vectors: options.Vectors = None,
    vectors_encoding: Annotated[str | None, Option(help="If it differs from --encoding.")] = None,
    fold: options.Fold = 0,
    valid: options.Valid = None,
    device: options.Device = "cpu",
    resume: Annotated[bool, Option("--resume", help="Continue the folder's killed run.")] = False,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace the folder's run.")] = False,
    code: options.Code = None,
    *,
    chosen: dict[str, Any],
    reading: Reading,
) -> None:
    """Train a tagger. The recipe and the model decide each setting that is left out."""
    if (
        modules is not None
        and len(chosen.setdefault("periods", doubling_periods(modules))) != modules
    ):
        raise UserError(f"--periods does not have the {modules} numbers that --modules asks for.")
    settings, device = presets.settings_from(preset, model, recipe, chosen), device_named(device)
    corpus = load_corpus(data, fold=fold, valid=valid, reading=reading)
    warn(corpus.remarks)
    if not corpus_name(data):
        _warn_of_labels(corpus, settings)

    from theano_cwrnn.cli import narration
    from theano_cwrnn.training.job import Job
    from theano_cwrnn.training.runs import open_run

    sources = Sources(
        pretrained, vectors, values or (), classes, heard, reading.encoding, vectors_encoding
    )
    with reading_sources(sources):
        job = Job(corpus, settings, sources, device)
    announce(job.prepared, chosen)
    with (
        open_run(out, job, resume=resume, overwrite=overwrite) as run,
        on_interrupt("Stopped. To go on, repeat the command with --resume (and no --overwrite)."),
        blaming_own_model(job.trainer.saved.network),
    ):
        say(narration.opening(job))
        with working(f"Loading {library_on(device)}. A model's first use compiles it."):
            job.trainer.compile()
        if job.progress.history:
            say(f"Resuming after epoch {len(job.progress.history)}.")
        elif resume:
            say(f"{out} has no epoch to resume from, so training starts at the first.")
        for epoch in run.epochs():
            say(narration.epoch_line(job, epoch))
    print(narration.closing(job, out))
    warn(narration.caveats(job))


def _warn_of_labels(corpus: Corpus, settings: Settings) -> None:
    is_lone = corpus.valid == corpus.train  # one sentence serves as both splits
    warn(label_problems(corpus.train if is_lone else corpus.train + corpus.valid))
    if not settings.intent_weight and len({s.intent for s in corpus.train if s.intent}) > 1:
        say("The data has intents, which these settings do not learn. --intent-weight 0.2 would.")
    if not for_saving(settings, corpus.held_out).refit:
        learnt = (label for sentence in corpus.train for label in sentence.labels)
        warn(unseen_slots(corpus.valid, "validation", learnt))
