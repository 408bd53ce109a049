"""Find a named corpus's file: in CWRNN_DATA, else in the cache, else on a pinned mirror."""

import hashlib
import multiprocessing
import os
from collections.abc import Iterator
from dataclasses import dataclass
from multiprocessing.pool import ThreadPool
from pathlib import Path

from theano_cwrnn.errors import UserError
from theano_cwrnn.paths import cache_folder

GITHUB = "https://raw.githubusercontent.com"
PATIENCE_SECONDS = 4.0


@dataclass(frozen=True)
class Mirror:
    """An address, and the checksum of what it must serve."""

    url: str
    sha256: str

    @property
    def file_name(self) -> str:
        return self.url.rpartition("/")[2]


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
        except (OSError, ValueError, multiprocessing.TimeoutError) as error:
            failures.append(f"  {mirror.url}: {_in_brief(error)}\n")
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

    request = pooch.HTTPDownloader(timeout=PATIENCE_SECONDS)
    # That timeout misses a hanging name look-up, so first knock from a thread we can abandon.
    with ThreadPool(1) as pool:
        knock = pool.apply_async(request, (mirror.url, None, None), {"check_only": True})
        knock.get(PATIENCE_SECONDS)
    # pooch renames a temporary file once it is checked, so parallel downloads are safe.
    return Path(
        pooch.retrieve(mirror.url, mirror.sha256, mirror.file_name, folder, downloader=request)
    )


def _in_brief(error: Exception) -> str:
    import requests

    if isinstance(error, requests.HTTPError) and error.response is not None:
        return f"HTTP status {error.response.status_code}"
    if isinstance(error, requests.RequestException | multiprocessing.TimeoutError):
        return "no connection"
    return "wrong checksum" if isinstance(error, ValueError) else str(error)
