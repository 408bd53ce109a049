"""``cwrnn train``"""

from pathlib import Path
from typing import Annotated

from typer import Option

from theano_cwrnn.cli import options
from theano_cwrnn.cli.display import on_interrupt, say, working
from theano_cwrnn.corpus import load_corpus
from theano_cwrnn.errors import UserError
from theano_cwrnn.settings import DROP_LAYERS, Settings, doubling_periods
from theano_cwrnn.versions import LIBRARY

Window = Annotated[int, Option(help="Words in the context window; odd.")]
Modules = Annotated[int | None, Option(help="How many, with doubling periods; else 4.")]
Periods = Annotated[str | None, Option(help="The modules' periods, such as 1,3,9.")]
FilterWidth = Annotated[int, Option(help="Words under conv-cwrnn's filter; odd.")]
DropLayers = Annotated[str, Option(help=f"Where DropConnect acts: {', '.join(DROP_LAYERS)}.")]


def train(
    data: options.Data,
    out: Annotated[Path, Option(help="The run's folder.")],
    model: options.Model = Settings.model,
    recipe: options.Recipe = Settings.recipe,
    window: Window = Settings.window,
    embedding: Annotated[int, Option(help="Numbers in a word's embedding.")] = Settings.embedding,
    hidden: Annotated[int, Option(help="Hidden units, over all modules.")] = Settings.hidden,
    modules: Modules = None,
    periods: Periods = None,
    filter_width: FilterWidth = Settings.filter_width,
    drop_rate: Annotated[float, Option(help="DropConnect's rate.")] = Settings.drop_rate,
    drop_layers: DropLayers = Settings.drop_layers,
    lr: Annotated[float, Option(help="The learning rate.")] = Settings.lr,
    epochs: options.Epochs = Settings.epochs,
    patience: options.Patience = Settings.patience,
    seed: Annotated[int, Option(help="The same seed gives the same weights.")] = Settings.seed,
    fold: options.Fold = 0,
    valid: options.Valid = None,
    resume: Annotated[bool, Option("--resume", help="Continue the folder's killed run.")] = False,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace the folder's run.")] = False,
) -> None:
    """Train a tagger, and keep the epoch that is best on validation."""
    settings = Settings(
        model=model,
        recipe=recipe,
        window=window,
        embedding=embedding,
        hidden=hidden,
        periods=_periods(modules, periods),
        filter_width=filter_width,
        drop_rate=drop_rate,
        drop_layers=drop_layers,
        lr=lr,
        epochs=epochs,
        patience=patience,
        seed=seed,
    )
    if (modules or periods) and not settings.row.clockwork:
        raise UserError(f"{model} has no modules. Leave out --modules and --periods.")
    if not settings.row.convolutional and filter_width != Settings.filter_width:
        raise UserError(f"{model} has no filter. --filter-width is for --model conv-cwrnn.")
    dropping = (drop_rate, drop_layers) != (Settings.drop_rate, Settings.drop_layers)
    if dropping and not settings.row.dropconnect:
        raise UserError(f"{model} drops nothing. That is for --model dropconnect-cwrnn.")
    corpus = load_corpus(data, fold=fold, valid=valid)

    from theano_cwrnn.runs import open_run

    with (
        open_run(out, corpus, settings, resume=resume, overwrite=overwrite) as run,
        on_interrupt("Stopped. To go on, repeat the command with --resume (and no --overwrite)."),
    ):
        say(
            f"{settings.row.title}, {run.trainer.network.parameter_count:,} parameters, on "
            f"{corpus.title}: {len(corpus.train):,} sentences, {len(corpus.valid):,} to validate."
        )
        with working(f"Compiling with {LIBRARY}. Only a model's first use is slow."):
            run.trainer.compile()
        if run.progress.history:
            say(f"Resuming after epoch {len(run.progress.history)}.")
        for epoch in run.epochs():
            say(
                f"epoch {epoch.epoch:3}  loss {epoch.loss:.4f}  validation F1 {epoch.valid_f1:6.2f}"
                f"  {epoch.seconds:.1f} s{'  best' if epoch is run.progress.best else ''}"
            )
    best = run.progress.best
    print(f"Saved epoch {best.epoch} in {out}: validation F1 {best.valid_f1:.2f}, {corpus.title}.")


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
