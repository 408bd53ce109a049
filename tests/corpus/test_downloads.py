import errno
import hashlib
import os
import shutil
import socket
import ssl
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from http.server import BaseHTTPRequestHandler, SimpleHTTPRequestHandler, ThreadingHTTPServer
from unittest.mock import Mock

import pytest

from theano_cwrnn.corpus.datasets import downloads
from theano_cwrnn.corpus.datasets.downloads import Mirror, fetch
from theano_cwrnn.errors import UserError

CONTENT = b"boston B-city\n" * 10_000
SHA256 = hashlib.sha256(CONTENT).hexdigest()


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.delenv("CWRNN_DATA", raising=False)
    monkeypatch.setenv("CWRNN_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr("pooch.core.time", Mock())  # no pause between attempts
    return tmp_path / "cache" / "data" / "toy"


@pytest.fixture
def mirror(tmp_path):
    """Make mirrors on a loopback server. Its "good" folder holds the right file."""
    save(tmp_path / "site/good/toy.txt", CONTENT)
    save(tmp_path / "site/cut/toy.txt", CONTENT[:100])
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "site")
    with serving(handler) as port:
        yield lambda kind: Mirror(f"http://127.0.0.1:{port}/{kind}/toy.txt", SHA256)


@contextmanager
def serving(handler, tls=None):
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()


def fetch_from(answers):
    """From a server that takes each status and body from the list in turn."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            status, body = answers.pop(0)
            self.send_response(status)
            self.send_header("Content-Length", str(len(CONTENT)))
            self.end_headers()
            self.wfile.write(body)

    with serving(Handler) as port:
        return fetch("toy", Mirror(f"http://127.0.0.1:{port}/toy.txt", SHA256))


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


@pytest.mark.parametrize(("listens", "cause"), [(False, "refused"), (True, "timed out")])
def test_a_dead_server_is_given_up(listens, cause, monkeypatch):
    monkeypatch.setattr(downloads, "PATIENCE_SECONDS", 0.1 if listens else 10)
    with socket.socket() as server:
        server.bind(("127.0.0.1", 0))
        if listens:
            server.listen()
        with pytest.raises(UserError, match=cause):
            fetch("toy", Mirror(f"http://127.0.0.1:{server.getsockname()[1]}/toy.txt", SHA256))


def test_a_hanging_name_look_up_is_given_up(mirror, monkeypatch):
    gave_up, returned = threading.Event(), threading.Event()

    def hang(*_):
        gave_up.wait(10)
        returned.set()
        raise socket.gaierror

    monkeypatch.setattr(downloads, "PATIENCE_SECONDS", 0.1)
    monkeypatch.setattr(socket, "getaddrinfo", hang)
    with pytest.raises(UserError, match="timed out"):
        fetch("toy", mirror("good"))
    assert not returned.is_set()
    gave_up.set()


def test_simultaneous_downloads_all_get_the_whole_file(mirror, cache):
    with ThreadPoolExecutor(4) as pool:
        contents = pool.map(lambda _: fetch("toy", mirror("good")).read_bytes(), range(4))
    assert list(contents) == [CONTENT] * 4
    assert list(cache.iterdir()) == [cache / "toy.txt"]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ((503, b""), "HTTP status 503 Service Unavailable"),
        ((200, CONTENT[:100]), "broke before the end"),
        ((200, CONTENT.upper()), "wrong checksum"),
    ],
    ids=["busy", "cut", "garbled"],
)
def test_a_fault_is_named_if_it_lasts_and_survived_if_it_passes(fault, cause):
    with pytest.raises(UserError, match=cause):
        fetch_from([fault] * 3)
    assert fetch_from([fault, fault, (200, CONTENT)]).read_bytes() == CONTENT


def test_a_missing_file_is_not_asked_for_again():
    with pytest.raises(UserError, match="404"):
        fetch_from([(404, b""), (200, CONTENT)])


def test_no_network_is_named(mirror, monkeypatch):
    failure = socket.gaierror(socket.EAI_AGAIN, "Temporary failure in name resolution")
    monkeypatch.setattr(socket, "getaddrinfo", Mock(side_effect=failure))
    with pytest.raises(UserError, match="no network"):
        fetch("toy", mirror("good"))


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl, to make a certificate")
def test_an_untrusted_certificate_is_named(tmp_path):
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=toy -keyout key -out certificate"
    subprocess.run(make.split(), cwd=tmp_path, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "certificate", tmp_path / "key")

    class ToHttps(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(301)
            self.send_header("Location", f"https://127.0.0.1:{secure_port}/toy.txt")
            self.end_headers()

    with (
        serving(BaseHTTPRequestHandler, tls) as secure_port,
        serving(ToHttps) as port,
        pytest.raises(UserError, match=r"certificate is not trusted \(self.signed"),
    ):
        fetch("toy", Mirror(f"http://127.0.0.1:{port}/toy.txt", SHA256))


def test_a_full_disk_is_not_blamed_on_the_mirror(mirror, monkeypatch):
    full = OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    monkeypatch.setattr("pooch.downloaders.open", Mock(side_effect=full), raising=False)
    with pytest.raises(UserError, match=r"Cannot save toy\.txt in .*No space left.*CWRNN_CACHE"):
        fetch("toy", mirror("good"))


def test_a_download_honours_the_umask(mirror):
    before = os.umask(0o027)
    try:
        assert fetch("toy", mirror("good")).stat().st_mode & 0o777 == 0o640
    finally:
        os.umask(before)
