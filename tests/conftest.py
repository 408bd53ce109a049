import os
import signal
from pathlib import Path

import pytest

from theano_cwrnn.corpus.datasets import downloads


def pytest_configure():
    """A shell starts a background job with Ctrl-C ignored, which every child would inherit."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def real_data():
    """The folder of real corpora."""
    if not os.environ.get("CWRNN_DATA"):
        pytest.skip("set CWRNN_DATA to a folder of real corpora")
    return Path(os.environ["CWRNN_DATA"])


@pytest.fixture
def real_files(real_data):
    """Look up real files by a pattern, and skip the test rather than download them."""

    def find(pattern):
        return sorted(real_data.glob(pattern)) or pytest.skip(f"CWRNN_DATA has no {pattern}")

    return find


@pytest.fixture(autouse=True)
def no_real_downloads(monkeypatch):
    """Whatever breaks, the named corpora must not reach for their real mirrors."""
    download = downloads._download

    def loopback_only(mirror, folder):
        assert mirror.url.startswith("http://127.0.0.1:"), "a test tried a real download"
        return download(mirror, folder)

    monkeypatch.setattr(downloads, "_download", loopback_only)
