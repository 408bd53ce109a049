"""Options that several commands and experiments share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from theano_cwrnn.corpus import CORPUS_NAMES
from theano_cwrnn.models import MODELS

_DATA = f"A corpus ({', '.join(CORPUS_NAMES)}) or a file of CoNLL columns."

Data = Annotated[str, Argument(metavar="DATA", help=_DATA)]
NamedCorpus = Annotated[str, Option(help="atis, or demo to try the pipeline offline.")]
Fold = Annotated[int, Option(help="ATIS's fold, 0 to 4.")]
Valid = Annotated[Path | None, Option(help="A validation file; else a tenth of DATA is held out.")]
Model = Annotated[str, Option(help=f"One of {', '.join(MODELS)}.")]
Recipe = Annotated[str, Option(help="thesis, or literal for the thesis's text as it stands.")]
Epochs = Annotated[int, Option(help="The most passes over the training sentences.")]
Patience = Annotated[int, Option(help="Stop after this many epochs with no gain on validation.")]
Seeds = Annotated[int, Option(min=1, max=1000, help="Runs of each setting.")]
Trials = Annotated[int, Option(min=1, max=100_000, help="Random draws from Table 5.8.")]
Searched = Annotated[
    int,
    Option(min=0, max=100_000, help="Choose settings by a new search of this many trials a model."),
]
Out = Annotated[Path | None, Option(help="The folder to fill; else one under runs/.")]
Jobs = Annotated[int | None, Option(min=1, help="Runs at once; else one for each core.")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
