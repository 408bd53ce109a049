"""Options that several commands and experiments share."""

from collections.abc import Callable
from functools import wraps
from inspect import Parameter, signature
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from theano_cwrnn.corpus import CORPUS_NAMES, Reading
from theano_cwrnn.corpus.formats.registry import FORMAT_NAMES
from theano_cwrnn.models import MODELS
from theano_cwrnn.models.registry import CODE_VARIABLE, load_code
from theano_cwrnn.recipes import RECIPES

_DATA = f"A corpus ({', '.join(CORPUS_NAMES)}), or your own"

Data = Annotated[str, Argument(metavar="DATA", help=f"{_DATA} file or folder.")]
Files = Annotated[list[str], Argument(metavar="DATA", help=f"{_DATA} files and folders.")]
Run = Annotated[Path, Argument(metavar="DIR", help="A run's folder.")]
NamedCorpus = Annotated[str, Option(help="atis, or demo to try the pipeline offline.")]
Fold = Annotated[int, Option(help="ATIS's fold, 0 to 4.")]
Valid = Annotated[
    Path | None, Option(help="A validation file; else a tenth of DATA gives the score.")
]
Pretrained = Annotated[
    str | None,
    Option(
        metavar="NAME_OR_FOLDER",
        help="Read word vectors from a Hugging Face model, such as "
        "sentence-transformers/all-MiniLM-L6-v2.",
    ),
]
Vectors = Annotated[Path | None, Option(help="Or from GloVe, word2vec or fastText text vectors.")]
Values = Annotated[
    list[Path] | None,
    Option(metavar="FILE", help="A list of slots' values, of slot,value. Repeatable."),
]
Heard = Annotated[
    Path | None,
    Option(metavar="FILE", help="A CSV of sentences of DATA, and what a speech recogniser heard."),
]
Classes = Annotated[Path | None, Option(help="A dialog model's word list, of class,phrase.")]
Model = Annotated[str | None, Option(help=f"One of {', '.join(MODELS)}.")]
Recipe = Annotated[str, Option(help=f"One of {', '.join(RECIPES)}.")]
Epochs = Annotated[int, Option(help="The most passes over the training sentences.")]
Seeds = Annotated[int, Option(min=1, max=1000, help="Runs of each setting.")]
Trials = Annotated[int, Option(min=1, max=100_000, help="Random draws from Table 5.8.")]
Searched = Annotated[
    int,
    Option(min=0, max=100_000, help="Choose settings by a new search of this many trials a model."),
]
Out = Annotated[Path | None, Option(help="The folder to fill; else one under runs/.")]
Jobs = Annotated[int | None, Option(min=1, help="Runs at once; else one for each core.")]
Device = Annotated[str, Option(help="cpu; gpu, through JAX; or jax-cpu, that path with no GPU.")]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Train on the Dask cluster with this scheduler.")
]


def _loaded(path: Path | None) -> Path | None:
    if path:
        load_code(path)
    return path


Code = Annotated[
    Path | None,
    Option(
        envvar=CODE_VARIABLE,
        callback=_loaded,
        help="Run this Python file first, for the models that it defines.",
    ),
]
Json = Annotated[bool, Option("--json", help="Print JSON.")]

_READING = {
    "format": f"One of {', '.join(FORMAT_NAMES)}; else recognised from the file.",
    "encoding": "The file's encoding, such as cp1252, gb18030 or utf-16.",
    "columns": "Which column or field is which, by number or name, as in word=2,label=ner.",
    "label_names": "What numbered labels mean, from 0 as in O,B-city,I-city, or as in 7=city.",
    "cut_words": "For a span that cuts a word: refuse, split the word, or widen the span.",
    "offsets": "What spans count: characters or utf-16 units; else proved from the file.",
    "split_after": "Words that end a sentence, for columns with no blank lines, as in '. ? !'.",
    "bad_records": "For records that cannot be read: refuse the data, or skip and count them.",
}


def with_reading(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command an option for each field of `Reading`, gathered in its `reading` parameter."""

    @wraps(command)
    def gathering(*arguments: Any, **given: Any) -> None:
        typed = {name: given.pop(name) for name in _READING if name in given}
        command(*arguments, **given, reading=Reading(**typed))

    own = [p for p in signature(command).parameters.values() if p.name != "reading"]
    added = [
        Parameter(
            name,
            Parameter.KEYWORD_ONLY,
            default=getattr(Reading, name),
            annotation=Annotated[str | None, Option(help=text, rich_help_panel="Reading files")],
        )
        for name, text in _READING.items()
    ]
    declare(gathering, own + added)
    return gathering


def declare(command: Callable[..., None], parameters: list[Parameter]) -> None:
    """Have Typer take these for the command's parameters."""
    command.__signature__ = signature(command).replace(parameters=parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {p.name: p.annotation for p in parameters}
