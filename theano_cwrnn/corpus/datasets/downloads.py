"""Find a named corpus's file: in CWRNN_DATA, else in the cache, else on a pinned mirror."""

import hashlib
import multiprocessing
import os
import socket
from collections.abc import Iterator
from dataclasses import dataclass
from multiprocessing.pool import ThreadPool
from pathlib import Path

from theano_cwrnn.errors import UserError
from theano_cwrnn.paths import cache_folder

GITHUB = "https://raw.githubusercontent.com"
PATIENCE_SECONDS = 4.0
RETRIES = 2
FINAL_STATUSES = (401, 403, 404, 410)  # asking again would not help


@dataclass(frozen=True)
class Mirror:
    """An address, and the checksum of what it must serve."""

    url: str
    sha256: str
    saved_as: str = ""  # in place of the name in the address

    @property
    def file_name(self) -> str:
        return self.saved_as or self.url.rpartition("/")[2]


def fetch(corpus: str, *mirrors: Mirror) -> Path:
    """The path of a checked copy of the file that the mirrors hold."""
    for folder in _local_folders(corpus):
        for mirror in mirrors:
            if (path := folder / mirror.file_name).exists():
                _check(path, mirror)
                return path

    folder = cache_folder() / "data" / corpus
    failures = []
    for mirror in mirrors:
        try:
            return _download(mirror, folder)
        except (OSError, ValueError) as error:
            if isinstance(error, OSError) and error.errno:  # The disk's: requests sets no errno.
                raise UserError(
                    f"Cannot save {mirror.file_name} in {folder}: {error.strerror}. "
                    "Set CWRNN_CACHE to a folder that you can write to, on a disk with room."
                ) from None
            failures.append(f"  {mirror.url}: {_cause(error)}\n")
    raise UserError(
        f"Could not download {mirrors[0].file_name}:\n{''.join(failures)}"
        f"Put a copy in {folder}, or set CWRNN_DATA to the folder that holds it.\n"
        "To try everything offline on a synthetic corpus, run `make demo`."
    )


def _local_folders(corpus: str) -> Iterator[Path]:
    if chosen := os.environ.get("CWRNN_DATA"):
        yield Path(chosen).expanduser() / corpus
        yield Path(chosen).expanduser()
    yield cache_folder() / "data" / corpus


def _check(path: Path, mirror: Mirror) -> None:
    try:
        sha256 = hashlib.sha256(path.read_bytes()).hexdigest()
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None
    if sha256 != mirror.sha256:
        raise UserError(
            f"{path} is corrupt: its checksum is not that of the published file. "
            f"Remove it to have it downloaded, or replace it with {mirror.url}"
        )


def _download(mirror: Mirror, folder: Path) -> Path:
    import pooch

    folder.mkdir(parents=True, exist_ok=True)
    name = mirror.file_name
    store = pooch.Pooch(folder, "", {name: mirror.sha256}, {name: mirror.url}, RETRIES)
    # pooch renames a temporary file once it is checked, so parallel downloads are safe.
    return Path(store.fetch(name, downloader=_attempt))


def _attempt(url: str, temporary: str, _: object) -> None:
    """pooch tries again after any error of requests, and after a wrong checksum."""
    import pooch
    import requests

    request = pooch.HTTPDownloader(timeout=PATIENCE_SECONDS)
    Path(temporary).unlink()  # It is private to its owner. A new one honours the umask.
    try:
        # That timeout misses a hanging name look-up, so first knock from a thread we can abandon.
        with ThreadPool(1) as pool:
            pool.apply_async(request, (url, None, None), {"check_only": True}).get(PATIENCE_SECONDS)
        request(url, temporary, None)
    except multiprocessing.TimeoutError:
        raise requests.Timeout from None
    except requests.HTTPError as error:
        if error.response is not None and error.response.status_code in FINAL_STATUSES:
            raise OSError(_cause(error)) from None
        raise


def _cause(error: BaseException) -> str:
    """requests wraps the system's error in several of its own."""
    import ssl

    import requests

    match error:
        case requests.HTTPError(response=requests.Response() as response):
            return f"HTTP status {response.status_code} {response.reason}"
        case requests.exceptions.ChunkedEncodingError():
            return "the connection broke before the end of the file"
        case requests.exceptions.ProxyError(__context__=BaseException() as inner):
            return f"cannot get through the proxy: {_cause(inner)}"
        case ssl.SSLCertVerificationError():
            return (
                f"its certificate is not trusted ({error.verify_message}). If a proxy signs it, "
                "set REQUESTS_CA_BUNDLE to the proxy's certificate"
            )
        case TimeoutError() | requests.Timeout():
            return f"timed out after {PATIENCE_SECONDS:g} seconds of silence"
        case socket.gaierror():
            return f"no network, or no such host ({error.strerror})"
        case OSError() if not isinstance(error, requests.RequestException):
            return error.strerror or str(error)
        case ValueError() if not isinstance(error, requests.RequestException):
            return "wrong checksum"
    return _cause(error.__context__) if error.__context__ else str(error)
