"""Writing a package, and keeping it only if it passes its check."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from theano_cwrnn.errors import UserError
from theano_cwrnn.export.agreement import check_agreement, made_up_lines
from theano_cwrnn.export.package import EXAMPLES_FILE, check_names, write_package
from theano_cwrnn.extras import require
from theano_cwrnn.files import write_json
from theano_cwrnn.inference.encoding import encode
from theano_cwrnn.inference.exported.runtime import NETWORK_FILE, OnnxRuntime
from theano_cwrnn.inference.tokenising import Splitter
from theano_cwrnn.tagger import Tagger
from theano_cwrnn.versions import IS_THEANO

EXAMPLES = 10


class Checked(NamedTuple):
    lines: int
    largest_difference: float


def check_request(out: Path, name: str, version: str) -> None:
    check_names(name, version)
    if out.exists() and (out.is_file() or any(out.iterdir())):
        raise UserError(f"{out} exists and is not empty. Choose another --out.")
    if IS_THEANO:
        raise UserError("Export needs Python 3.11 or later. A model from Theano opens there too.")
    for module in ("onnx", "onnxruntime"):
        require(module, "export", "Export")


def export(
    tagger: Tagger, out: Path, name: str, version: str, lines: Sequence[str] = ()
) -> Checked:
    """It is checked on these ``lines``, and on made-up ones."""
    check_request(out, name, version)

    from theano_cwrnn.export.graph import onnx_of  # imports the compiler

    network, made_up = onnx_of(tagger), made_up_lines(tagger.vocabulary)
    out.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".unfinished-", dir=out) as scratch:
        write_package(folder := Path(scratch), name, version, tagger, network)
        largest = check_agreement(folder, name, tagger, [*lines, *made_up])
        runtime = OnnxRuntime(folder / name / NETWORK_FILE, None)
        examples = [_example(line, tagger, runtime) for line in made_up[: 2 * EXAMPLES : 2]]
        write_json(folder / name / EXAMPLES_FILE, list(filter(None, examples)))
        for path in folder.iterdir():
            path.rename(out / path.name)
    return Checked(len(lines) + len(made_up), largest)


def _example(line: str, tagger: Tagger, runtime: OnnxRuntime) -> dict[str, Any] | None:
    """For whoever ports the features to another language. It has none of the user's sentences."""
    if not (words := Splitter(tagger.vocabulary).words(line)):
        return None
    columns = encode([words], tagger.vocabulary).columns
    inputs = {name: columns[name] for name in runtime.inputs}
    outputs = dict(zip(runtime.outputs, runtime.run(inputs), strict=True))
    return {"words": words} | {
        side: {name: array.tolist() for name, array in arrays.items()}
        for side, arrays in {"inputs": inputs, "outputs": outputs}.items()
    }
