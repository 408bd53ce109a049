"""A folder as Hugging Face lays out a model, with a table whose pieces fall into two kinds."""

import numpy as np
import pytest
from safetensors.numpy import save_file

FRUIT = ["apple", "pear", "plum", "fig", "lime", "kiwi", "date", "melon"]
TOWNS = ["rome", "oslo", "faro", "bern", "riga", "lyon", "cork", "graz"]
PIECES = ["[UNK]", "[PAD]", "##s", "i", "like", *FRUIT, *TOWNS]


def piece_vectors():
    vectors = np.random.default_rng(0).normal(size=(len(PIECES), 12)).astype("f")
    vectors[:, 0] += [8 * ((piece in FRUIT) - (piece in TOWNS)) for piece in PIECES]
    return vectors


def write_model(folder):
    tokenizers = pytest.importorskip("tokenizers")
    ids = {piece: i for i, piece in enumerate(PIECES)}
    tokenizer = tokenizers.Tokenizer(tokenizers.models.WordPiece(ids, unk_token="[UNK]"))
    tokenizer.pre_tokenizer = tokenizers.pre_tokenizers.BertPreTokenizer()
    tokenizer.enable_padding(pad_id=1, length=20)  # as MiniLM's is saved
    folder.mkdir()
    tokenizer.save(str(folder / "tokenizer.json"))
    tensors = {"bert.embeddings.word_embeddings.weight": piece_vectors(), "other": np.ones(3, "f")}
    save_file(tensors, folder / "model.safetensors")
    return folder
