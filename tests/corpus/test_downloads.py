import hashlib
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from theano_cwrnn.corpus import downloads
from theano_cwrnn.corpus.downloads import Mirror, fetch
from theano_cwrnn.errors import UserError

CONTENT = b"boston B-city\n" * 10_000
SHA256 = hashlib.sha256(CONTENT).hexdigest()


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.delenv("CWRNN_DATA", raising=False)
    monkeypatch.setenv("CWRNN_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    return tmp_path / "cache" / "data" / "toy"


@pytest.fixture
def mirror(tmp_path):
    """Make mirrors on a loopback server. Its "good" folder holds the right file."""
    save(tmp_path / "site/good/toy.txt", CONTENT)
    save(tmp_path / "site/cut/toy.txt", CONTENT[:100])
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "site")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield lambda kind: Mirror(f"http://127.0.0.1:{server.server_port}/{kind}/toy.txt", SHA256)
        server.shutdown()


def save(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return path


def test_bad_mirrors_are_passed_over_and_the_download_is_kept(mirror, cache):
    path = fetch("toy", mirror("missing"), mirror("cut"), mirror("good"))
    assert path.read_bytes() == CONTENT
    assert fetch("toy", mirror("missing")) == cache / "toy.txt"


@pytest.mark.parametrize("place", ["toy/toy.txt", "toy.txt"])
def test_cwrnn_data_comes_before_the_cache(place, mirror, cache, tmp_path, monkeypatch):
    save(cache / "toy.txt", CONTENT)
    mine = save(tmp_path / "mine" / place, CONTENT)
    monkeypatch.setenv("CWRNN_DATA", str(tmp_path / "mine"))
    assert fetch("toy", mirror("good")) == mine


def test_a_corrupt_file_is_named(mirror, cache):
    path = save(cache / "toy.txt", b"<html>Not found</html>")
    with pytest.raises(UserError) as error:
        fetch("toy", mirror("good"))
    assert f"{path} is corrupt" in str(error.value)


def test_a_failed_download_gives_causes_and_remedies_and_leaves_nothing(mirror, cache):
    with pytest.raises(UserError) as error:
        fetch("toy", mirror("missing"), mirror("cut"))
    for part in ("HTTP status 404", "wrong checksum", str(cache), "make demo"):
        assert part in str(error.value)
    assert not list(cache.iterdir())


@pytest.mark.parametrize("listens", [False, True], ids=["refuses", "never answers"])
def test_a_dead_server_is_given_up(listens, monkeypatch):
    monkeypatch.setattr(downloads, "PATIENCE_SECONDS", 0.1)
    with socket.socket() as server:
        server.bind(("127.0.0.1", 0))
        if listens:
            server.listen()
        with pytest.raises(UserError, match="no connection"):
            fetch("toy", Mirror(f"http://127.0.0.1:{server.getsockname()[1]}/toy.txt", SHA256))


def test_a_hanging_name_look_up_is_given_up(mirror, monkeypatch):
    gave_up, returned = threading.Event(), threading.Event()

    def hang(*_):
        gave_up.wait(10)
        returned.set()
        raise socket.gaierror

    monkeypatch.setattr(downloads, "PATIENCE_SECONDS", 0.1)
    monkeypatch.setattr(socket, "getaddrinfo", hang)
    with pytest.raises(UserError, match="no connection"):
        fetch("toy", mirror("good"))
    assert not returned.is_set()
    gave_up.set()


def test_simultaneous_downloads_all_get_the_whole_file(mirror, cache):
    with ThreadPoolExecutor(4) as pool:
        contents = pool.map(lambda _: fetch("toy", mirror("good")).read_bytes(), range(4))
    assert list(contents) == [CONTENT] * 4
    assert list(cache.iterdir()) == [cache / "toy.txt"]
