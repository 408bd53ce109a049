"""``cwrnn train``"""

from pathlib import Path
from typing import Annotated

from typer import Option

from theano_cwrnn.backend.devices import library_on
from theano_cwrnn.cli import options
from theano_cwrnn.cli.display import on_interrupt, say, warn, working
from theano_cwrnn.corpus import CORPUS_NAMES, Reading, load_corpus
from theano_cwrnn.corpus.class_lists import with_classes
from theano_cwrnn.corpus.survey import label_problems, unseen_slots
from theano_cwrnn.errors import UserError
from theano_cwrnn.models import DIALOG_MODELS
from theano_cwrnn.settings import DROP_LAYERS, HISTORIES, Settings, doubling_periods
from theano_cwrnn.study.placement import Placement

Window = Annotated[int | None, Option(help="Words in the context window; odd.")]
Embedding = Annotated[int | None, Option(help="Numbers in a word's embedding.")]
Hidden = Annotated[int | None, Option(help="Hidden units in a direction, over all modules.")]
History = Annotated[str, Option(help=f"What a dialog model remembers: {', '.join(HISTORIES)}.")]
Classes = Annotated[Path | None, Option(help="A dialog model's word list, of class,phrase.")]
Ensemble = Annotated[int, Option(help="Train this many networks, and average their scores.")]
Vectors = Annotated[
    Path | None, Option(help="Start from GloVe, word2vec or fastText text vectors.")
]
Refit = Annotated[bool, Option("--refit", help="Train on the validation sentences too.")]
Modules = Annotated[int | None, Option(help="How many, with doubling periods; else 4.")]
Periods = Annotated[str | None, Option(help="The modules' periods, such as 1,3,9.")]
FilterWidth = Annotated[int, Option(help="Words under conv-cwrnn's filter; odd.")]
DropLayers = Annotated[str, Option(help=f"Where DropConnect acts: {', '.join(DROP_LAYERS)}.")]


@options.with_reading
def train(
    data: options.Data,
    out: Annotated[Path, Option(help="The run's folder.")],
    model: options.Model = None,
    recipe: options.Recipe = Settings.recipe,
    window: Window = None,
    embedding: Embedding = None,
    hidden: Hidden = None,
    modules: Modules = None,
    periods: Periods = None,
    filter_width: FilterWidth = Settings.filter_width,
    drop_rate: Annotated[float, Option(help="DropConnect's rate.")] = Settings.drop_rate,
    drop_layers: DropLayers = Settings.drop_layers,
    lr: Annotated[float | None, Option(help="The learning rate.")] = None,
    epochs: options.MostEpochs = None,
    patience: options.Patience = Settings.patience,
    seed: Annotated[int, Option(help="The same seed gives the same weights.")] = Settings.seed,
    history: History = Settings.history,
    classes: Classes = None,
    ensemble: Ensemble = Settings.ensemble,
    refit: Refit = False,
    vectors: Vectors = None,
    vectors_encoding: Annotated[str | None, Option(help="If it differs from --encoding.")] = None,
    fold: options.Fold = 0,
    valid: options.Valid = None,
    device: options.Device = "cpu",
    resume: Annotated[bool, Option("--resume", help="Continue the folder's killed run.")] = False,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace the folder's run.")] = False,
    *,
    reading: Reading,
) -> None:
    """Train a tagger. The recipe decides each setting that is left out."""
    given = {
        "model": model,
        "recipe": recipe,
        "window": window,
        "embedding": embedding,
        "hidden": hidden,
        "periods": _periods(modules, periods),
        "filter_width": filter_width,
        "drop_rate": drop_rate,
        "drop_layers": drop_layers,
        "lr": lr,
        "epochs": epochs,
        "patience": patience,
        "seed": seed,
        "history": history,
        "ensemble": ensemble,
        "refit": refit,
    }
    settings = Settings.from_dict(given)
    model = settings.model
    if history != Settings.history and not settings.row.dialog_aware:
        raise UserError(f"{model} has no history. That is for --model {DIALOG_MODELS}.")
    if (modules or periods) and not settings.row.clockwork:
        raise UserError(f"{model} has no modules. Leave out --modules and --periods.")
    if not settings.row.convolutional and filter_width != Settings.filter_width:
        raise UserError(f"{model} has no filter. --filter-width is for --model conv-cwrnn.")
    dropping = (drop_rate, drop_layers) != (Settings.drop_rate, Settings.drop_layers)
    if dropping and not settings.row.dropconnect:
        raise UserError(f"{model} drops nothing. That is for --model dropconnect-cwrnn.")
    device = Placement(device=device).device
    corpus = load_corpus(data, fold=fold, valid=valid, reading=reading)
    warn(corpus.remarks)
    if data.lower() not in CORPUS_NAMES:
        # A lone sentence serves as both splits.
        warn(label_problems(corpus.train + corpus.valid * (corpus.valid != corpus.train)))
        if not (refit or corpus.held_out):
            learnt = (label for sentence in corpus.train for label in sentence.labels)
            warn(unseen_slots(corpus.valid, "validation", learnt))
    if classes:
        corpus = with_classes(corpus, classes, model, reading.encoding)

    from theano_cwrnn.cli import narration
    from theano_cwrnn.training.pretrained import Pretrained
    from theano_cwrnn.training.runs import open_run

    pretrained = None
    if vectors:
        with working(f"Reading {vectors}."):
            pretrained = Pretrained.read(
                vectors, settings, corpus, vectors_encoding or reading.encoding
            )
        settings = pretrained.settings
        if embedding not in (None, settings.embedding):
            raise UserError(
                f"These vectors have {settings.embedding} numbers. Leave out --embedding."
            )
        say(pretrained.coverage)
    with (
        open_run(
            out,
            corpus,
            settings,
            vectors=pretrained,
            resume=resume,
            overwrite=overwrite,
            device=device,
        ) as run,
        on_interrupt("Stopped. To go on, repeat the command with --resume (and no --overwrite)."),
    ):
        say(narration.opening(run))
        with working(f"Loading {library_on(device)}. A model's first use compiles it."):
            run.trainer.compile()
        if run.progress.history:
            say(f"Resuming after epoch {len(run.progress.history)}.")
        for epoch in run.epochs():
            say(narration.epoch_line(run, epoch))
    print(narration.closing(run))
    warn(narration.caveats(run))


def _periods(modules: int | None, periods: str | None) -> tuple[int, ...]:
    if periods is None:
        return Settings.periods if modules is None else doubling_periods(modules)
    try:
        given = tuple(int(period) for period in periods.replace(",", " ").split())
    except ValueError:
        raise UserError(f"--periods is {periods!r}, but must be numbers such as 1,2,4,8.") from None
    if modules not in (None, len(given)):
        raise UserError(f"--periods has {len(given)} numbers, but --modules is {modules}.")
    return given
