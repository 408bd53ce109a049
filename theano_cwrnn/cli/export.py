"""``cwrnn export``"""

from pathlib import Path
from typing import Annotated

from typer import Option

from theano_cwrnn.cli import options
from theano_cwrnn.cli.display import working
from theano_cwrnn.corpus import Reading, load_test_sentences

Check = Annotated[
    str | None, Option(metavar="DATA", help="Also check it on a corpus's test split, or a file.")
]


@options.with_reading
def export(
    folder: options.Run,
    out: Annotated[Path, Option(help="A new folder, for pip install.")],
    name: Annotated[str, Option(help="What programs will import.")] = "my_tagger",
    version: Annotated[str, Option(help="The package's own.")] = "1.0.0",
    check: Check = None,
    code: options.Code = None,
    *,
    reading: Reading,
) -> None:
    """Write a tagger as a small package that needs no compiler, and check that it agrees."""
    from theano_cwrnn.export.exporting import check_request, export
    from theano_cwrnn.tagger import Tagger

    check_request(out, name, version)
    tagger = Tagger.load(folder)
    lines = (
        [" ".join(s.words) for s in load_test_sentences(check, reading=reading)] if check else []
    )
    with working("Translating and checking. A model's first use compiles it."):
        checked = export(tagger, out, name, version, lines)
    print(
        f"Wrote {name} in {out}. On {checked.lines:,} lines it answers as the model does, with "
        f"confidences within {checked.largest_difference:.0e}.\n"
        f"To install it: pip install {out.resolve()}"
    )
