import ctypes
import os
import resource
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

numba = pytest.importorskip("numba", reason="Theano keeps its own cache")

from theano_cwrnn.backend import symbol
from theano_cwrnn.backend.compiling import compile_graph
from theano_cwrnn.backend.fast.cache import CodeCache
from theano_cwrnn.backend.graph import Graph

SCRIPT = Path(__file__).with_name("small_graph.py")


class Run(NamedTuple):
    results: str
    compiled: bool
    warnings: str


class Machine:
    """A home, a temporary folder and a cache, for processes that use no others."""

    def __init__(self, root, cache_from=None):
        self.home, self.temporary, self.cache = root / "home", root / "tmp", root / "a, 'cache'"
        self.home.mkdir()
        self.temporary.mkdir()
        if cache_from:  # not the files' times, as a download would not
            shutil.copytree(cache_from.cache, self.cache, copy_function=shutil.copyfile)

    def python(self, *arguments, limit=None):
        env = {k: v for k, v in os.environ.items() if not k.startswith(("XDG_", "PYTENSOR_"))}
        env |= {"HOME": self.home, "TMPDIR": self.temporary, "CWRNN_CACHE": self.cache}
        command = [sys.executable, "-B", *arguments]
        return subprocess.run(command, env=env, preexec_fn=limit, capture_output=True, text=True)

    def run(self, threads=1, limit=None):
        process = self.python(SCRIPT, str(threads), limit=limit)
        assert process.returncode == 0, process.stderr
        results, how = process.stdout.split()
        return Run(results, how == "compiled", process.stderr)

    def files(self, kind="*"):
        return sorted(p for p in self.cache.glob(f"compiled/*/{kind}/*") if p.suffix != ".lock")

    def make_read_only(self):
        for path in [self.home, self.cache, *self.cache.rglob("*")]:
            path.chmod(0o555)
        attempt = self.python("-c", "import os; os.mkdir(os.environ['HOME'] + '/x')", limit=no_root)
        assert "PermissionError" in attempt.stderr


def no_root():
    """Give up root's right to ignore permissions, in programs started from here."""
    drop_capability, override_permissions = 24, 1
    ctypes.CDLL(None).prctl(drop_capability, override_permissions, 0, 0, 0)


def nearly_full_disk():
    resource.setrlimit(resource.RLIMIT_FSIZE, (8192, 8192))


def flip_a_bit(content):
    middle = len(content) // 2
    return content[:middle] + bytes([content[middle] ^ 1]) + content[middle + 1 :]


DAMAGES = [lambda content: b"", lambda content: content[:-1], flip_a_bit]


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    return Machine(tmp_path_factory.mktemp("first"))


@pytest.fixture(scope="module")
def cold(first):
    return first.run()


@pytest.fixture
def warm(cold):
    return Run(cold.results, compiled=False, warnings="")


@pytest.fixture
def second(tmp_path, first, cold):
    return Machine(tmp_path, cache_from=first)


def test_the_run_that_compiles_gives_the_same_bits_as_later_runs(first, cold, warm):
    assert cold.compiled
    assert first.run() == warm


def test_nothing_is_left_outside_the_cache(first, cold):
    assert [*first.home.iterdir(), *first.temporary.iterdir()] == []


def test_eight_threads_use_a_cache_that_was_copied_from_elsewhere(second, warm):
    assert second.run(threads=8) == warm


def test_a_warm_cache_is_used_though_it_and_the_home_are_read_only(second, warm):
    second.make_read_only()
    assert second.run(limit=no_root) == warm
    assert list(second.temporary.iterdir()) == []


def test_a_read_only_cache_that_lacks_the_graph_costs_a_compile_and_a_warning(second, cold):
    shutil.rmtree(second.files("graphs")[0].parent)
    second.make_read_only()
    results, compiled, warnings = second.run(limit=no_root)
    assert (results, compiled) == (cold.results, True)
    (warning,) = warnings.splitlines()
    assert f"{second.cache}: Permission denied" in warning


def test_a_full_disk_stops_nothing_and_leaves_no_part_of_a_file(second, cold):
    second.files("graphs")[0].unlink()
    before = second.files()
    results, _, warnings = second.run(limit=nearly_full_disk)
    assert results == cold.results
    assert "File too large" in warnings
    assert second.files() == before


def test_damaged_graphs_kernels_and_operations_are_compiled_again(second, cold, warm):
    paths = [*second.files("graphs"), *second.files("operations"), min(second.files("kernels"))]
    damaged = {path: flip_a_bit(path.read_bytes()) for path in paths}
    for path, content in damaged.items():
        path.write_bytes(content)
    assert second.run() == cold
    assert all(path.read_bytes() != content for path, content in damaged.items())
    assert second.run() == warm


@pytest.mark.parametrize("damage", DAMAGES, ids=["emptied", "truncated", "flipped"])
def test_any_damage_is_noticed_and_repaired(damage, tmp_path, monkeypatch):
    monkeypatch.setenv("CWRNN_CACHE", str(tmp_path))

    def doubling_was_cached():
        double = numba.njit(lambda x: 2 * x)
        double._cache = CodeCache("tests", "double")
        assert double(21) == 42
        return bool(double.stats.cache_hits)

    assert [doubling_was_cached(), doubling_was_cached()] == [False, True]
    (path,) = tmp_path.glob("compiled/*/tests/*")
    path.write_bytes(damage(path.read_bytes()))
    assert [doubling_was_cached(), doubling_was_cached()] == [False, True]


def test_a_graph_is_loaded_once_however_often_it_is_asked_for():
    def loaded():
        x = symbol("x", 1)
        return compile_graph(Graph([x], [x + 1])).sweep

    assert loaded() is loaded()
