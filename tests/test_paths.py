import shutil
import tempfile
from pathlib import Path

import pytest

from theano_cwrnn.paths import library_folder


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CWRNN_CACHE", "cache")
    return tmp_path / "cache"


def test_a_library_writes_in_the_cache_wherever_the_process_goes_next(cache):
    assert library_folder("theano") == cache / "theano"


def test_a_library_is_kept_off_a_disk_that_it_would_fill(cache, monkeypatch):
    nearly_full = shutil.disk_usage(".")._replace(free=200_000)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: nearly_full)
    assert library_folder("theano").parent == Path(tempfile.gettempdir())


def test_a_cache_that_cannot_be_made_leaves_the_library_a_temporary_folder(cache):
    cache.write_text("a file is in the way")
    assert library_folder("theano").parent == Path(tempfile.gettempdir())
