"""The table of input embeddings of a Hugging Face model. None of its layers is read or run."""

import json
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open

from theano_cwrnn.corpus.pretrained.table import PieceTable
from theano_cwrnn.errors import UserError
from theano_cwrnn.extras import require

TOKENIZER, WEIGHTS = "tokenizer.json", "model.safetensors"
# What BERT and its kin, Llama's, GPT-2, T5 and static models call the table.
TABLE_NAMES = (
    *("word_embeddings.weight", "embed_tokens.weight", "wte.weight", "shared.weight"),
    *("embedding.weight", "embeddings"),
)
_EXAMPLE = "such as sentence-transformers/all-MiniLM-L6-v2"
_NEEDS = f"Give a model that has {TOKENIZER} and {WEIGHTS}, {_EXAMPLE}."


def read_model(name_or_folder: str | Path) -> PieceTable:
    """A name is downloaded into Hugging Face's cache, once."""
    require("tokenizers", "pretrained", "--pretrained")
    folder = Path(name_or_folder).expanduser()
    if folder.is_file():
        raise UserError(
            f"{folder} is a file. Give --pretrained a model's folder, or --vectors a text file."
        )
    if folder.is_dir():
        tokenizer, weights = folder / TOKENIZER, folder / WEIGHTS
    elif str(name_or_folder).startswith((".", "/", "~")):
        raise UserError(f"There is no folder {name_or_folder}. {_NEEDS}")
    else:
        tokenizer, weights = (_download(str(name_or_folder), file) for file in (TOKENIZER, WEIGHTS))
    for path in (tokenizer, weights):
        if not path.is_file():
            raise UserError(f"There is no {path}. {_NEEDS}")
    vectors = _input_table(weights)
    return PieceTable.of_pieces(vectors, _checked_tokenizer(tokenizer, len(vectors)))


def _download(name: str, file: str) -> Path:
    from huggingface_hub import hf_hub_download

    try:
        return Path(hf_hub_download(name, file))
    except (OSError, ValueError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise UserError(
            f"There is no folder {name}, and Hugging Face did not give its {file}: {cause}\n"
            f"Check the name and the network. {_NEEDS}"
        ) from None


def _input_table(path: Path) -> NDArray[np.floating]:
    try:
        with safe_open(path, "np") as file:
            names = (n for ending in TABLE_NAMES for n in file.keys() if n.endswith(ending))  # noqa: SIM118
            table: NDArray[np.floating] = file.get_tensor(next(names))
    except SafetensorError:
        raise UserError(f"{path} is cut short or is not safetensors. Fetch it again.") from None
    except StopIteration:
        raise UserError(f"{path} has no table of word pieces. {_NEEDS}") from None
    except TypeError:  # NumPy has no bfloat16
        raise UserError(f"{path} is in neither float32 nor float16. {_NEEDS}") from None
    if table.ndim != 2 or not table.size or not np.isfinite(table).all():
        raise UserError(f"The table of word pieces in {path} is damaged. Fetch it again.")
    return table


def _checked_tokenizer(path: Path, rows: int) -> bytes:
    """Without its indents. The compiled code checks no index, so each piece must have a row."""
    from tokenizers import Tokenizer

    try:
        text = json.dumps(json.loads(path.read_bytes()), ensure_ascii=False, separators=(",", ":"))
        pieces = Tokenizer.from_buffer(text.encode()).get_vocab().values()
    except ValueError:
        raise UserError(f"{path} is cut short or is not a tokenizer. Fetch it again.") from None
    if max(pieces, default=rows) >= rows:
        raise UserError(f"{path} does not fit the {WEIGHTS} beside it. Take both from one model.")
    return text.encode()
