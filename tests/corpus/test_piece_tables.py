import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest
from piece_models import PIECES, piece_vectors, write_model
from safetensors.numpy import save_file

from theano_cwrnn.corpus.pretrained.hub import read_model
from theano_cwrnn.corpus.pretrained.table import MOST_COLUMNS, PieceTable, compressed
from theano_cwrnn.errors import UserError


@pytest.fixture
def folder(tmp_path):
    return write_model(tmp_path / "model")


def test_the_table_is_the_half_whitened_principal_components():
    vectors = np.random.default_rng(0).normal(size=(20_000, 140)) * np.geomspace(9, 1, 140) + 5
    left, singular, _ = np.linalg.svd(vectors - vectors.mean(axis=0), full_matrices=False)
    expected = (left * np.sqrt(singular))[:, :MOST_COLUMNS]
    expected *= 20 / expected[:, 0].std()
    assert np.abs(np.abs(compressed(vectors)) - np.abs(expected)).max() < 0.501


def test_a_word_has_its_pieces_and_no_padding(folder):
    table = read_model(folder)
    assert table.pieces("plums") == [PIECES.index("plum"), PIECES.index("##s"), *[-1] * 6]
    assert table.pieces("\ud800" + "!" * 10**6) == [0] * 8
    assert table.rows.shape == (len(PIECES) + 1, 12)
    assert not table.rows[-1].any()


def test_a_whole_word_is_found_in_its_own_case_or_else_the_first_other():
    table = PieceTable.of_words(dict(zip(["US", "us", "Us"], np.eye(3, dtype="f"), strict=True)))
    assert [table.pieces(word)[0] for word in ("us", "Us", "uS", "we")] == [1, 2, 0, -1]


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("tokenizer.json", None, "There is no .*tokenizer.json"),
        ("tokenizer.json", b"{}", "not a tokenizer"),
        ("model.safetensors", b"version https://git-lfs", "not safetensors"),
        ("model.safetensors", {"dense.weight": piece_vectors()}, "no table of word pieces"),
        ("model.safetensors", {"wte.weight": piece_vectors()[:-1]}, "does not fit"),
        ("model.safetensors", {"wte.weight": piece_vectors() * np.nan}, "damaged"),
    ],
)
def test_a_faulty_folder_is_refused_with_the_cause(folder, file, content, message):
    (folder / file).unlink()
    if isinstance(content, dict):
        save_file(content, folder / file)
    elif content:
        (folder / file).write_bytes(content)
    with pytest.raises(UserError, match=message):
        read_model(folder)


def test_a_name_is_downloaded_and_an_unknown_one_is_explained(folder, tmp_path):
    class Hub(BaseHTTPRequestHandler):
        def do_HEAD(self):
            name = self.path.removeprefix("/our/model/resolve/main/")
            content = (folder / name).read_bytes() if "/" not in name else b""
            self.send_response(200 if content else 404)
            headers = {"Content-Length": len(content), "ETag": name[:5], "X-Repo-Commit": "a" * 40}
            for header, value in headers.items():
                self.send_header(header, str(value))
            self.end_headers()
            return content

        def do_GET(self):
            self.wfile.write(self.do_HEAD())

    script = (
        "from theano_cwrnn.corpus.pretrained.hub import read_model\n"
        "print(len(read_model('our/model').rows)); read_model('our/other')"
    )
    with HTTPServer(("127.0.0.1", 0), Hub) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        env = {name: value for name, value in os.environ.items() if not name.startswith("HF_")}
        env |= {"HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}", "no_proxy": "*"}
        env |= {"HF_HOME": str(tmp_path / "cache"), "HF_HUB_DISABLE_TELEMETRY": "1"}
        done = subprocess.run(
            [sys.executable, "-c", script], env=env, capture_output=True, text=True
        )
        server.shutdown()
    assert done.stdout == f"{len(PIECES) + 1}\n", done.stderr
    assert "UserError: There is no folder our/other, and Hugging Face did not" in done.stderr
