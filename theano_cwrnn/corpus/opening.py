"""Read a file or a folder, in whichever format it is."""

import gc
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from theano_cwrnn.corpus.formats.bos_eos import read_bos_eos
from theano_cwrnn.corpus.formats.collector import Collector
from theano_cwrnn.corpus.formats.columns import read_columns, read_media
from theano_cwrnn.corpus.formats.is13 import read_is13
from theano_cwrnn.corpus.formats.parallel import parallel_files, read_parallel
from theano_cwrnn.corpus.formats.recognise import is_pickle, recognise, refuse_impostors
from theano_cwrnn.corpus.formats.records import read_records
from theano_cwrnn.corpus.formats.sgd import read_sgd
from theano_cwrnn.corpus.formats.table import read_table
from theano_cwrnn.corpus.reading import Reading
from theano_cwrnn.corpus.roles import SPLITS, splits_named
from theano_cwrnn.corpus.source import Source
from theano_cwrnn.corpus.splits import Split
from theano_cwrnn.corpus.text import decode, read_bytes
from theano_cwrnn.errors import UserError

NOT_DATA = re.compile(r"[._~]|readme|licen[cs]e|schema\.json$|.*\.(md|rst|py|sh|ipynb)$", re.I)


def _read_rasa(text: str, found: Collector) -> None:
    from theano_cwrnn.corpus.formats.rasa import read_rasa  # YAML is slow to import

    read_rasa(text, found)


TEXT_READERS: dict[str, Callable[[str, Collector], None]] = {
    "conll": read_columns,
    "media": read_media,
    "csv": read_table,
    "tsv": read_table,
    "bos-eos": read_bos_eos,
    "jsonl": read_records,
    "json": read_records,
    "rasa": _read_rasa,
    "sgd": read_sgd,
}


def read_path(path: Path, reading: Reading) -> Source:
    """A folder's files are its splits if their names say so. Otherwise they are read as one."""
    if not path.is_dir() or parallel_files(path):
        return read_file(path, reading)
    entries = _entries(path)
    chosen = {split: [e for e in entries if splits_named(e.name) == [split]] for split in SPLITS}
    if not any(chosen.values()) or len(entries) == 1:
        return _read_together(path, reading)
    for split, rivals in chosen.items():
        if len(rivals) > 1:
            raise UserError(
                f"{path} has more than one {split} split: {rivals[0].name} and {rivals[1].name}. "
                "Keep one in the folder, or give the files themselves."
            )
    parts = {split: _read_together(found[0], reading) for split, found in chosen.items() if found}
    unread = [entry.name for entry in entries if [entry] not in chosen.values()]
    remarks = [f"{path}: {', '.join(unread)} named no split, and went unread."] if unread else []
    return _joined(list(parts.values()), {n: part.sentences for n, part in parts.items()}, remarks)


@contextmanager
def _no_collections() -> Iterator[None]:
    """Reading makes many objects and no garbage, so looking for some only slows it."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@_no_collections()
def read_file(path: Path, reading: Reading | None = None) -> Source:
    """One file, or one set of parallel files."""
    reading = reading or Reading()
    if reading.format in (None, "seq") and (paths := parallel_files(path)):
        return read_parallel(paths, reading)
    if reading.format == "seq":
        raise UserError(f"{path} is not a folder with seq.in and seq.out. Leave out --format.")
    return read_content(read_bytes(path), path, reading)


def read_content(content: bytes, path: Path, reading: Reading) -> Source:
    """What a file of this name and content holds."""
    if reading.format is None:
        refuse_impostors(content, path)
    if reading.format == "is13" or (reading.format is None and is_pickle(content, path)):
        return read_is13(content, path)
    text = decode(content, path, reading.encoding)
    name, found = reading.format or recognise(text, path, reading), Collector(path, reading)
    TEXT_READERS[name](text, found)
    return found.source(name)


def _entries(folder: Path) -> list[Path]:
    entries = sorted(entry for entry in folder.iterdir() if not NOT_DATA.match(entry.name))
    return [e for e in entries if e.is_dir() or e not in parallel_files(e)[1:]]


def _read_together(path: Path, reading: Reading) -> Source:
    if not path.is_dir() or parallel_files(path):
        return read_file(path, reading)
    parts = [read_file(entry, reading) for entry in _entries(path) if entry.is_file()]
    if len(parts) == 1:
        return parts[0]
    if not parts or any(part.divided for part in parts):
        raise UserError(
            f"{path} is not one corpus. Give one file, or a folder whose files or folders are "
            "named train, dev or valid, and test."
        )
    sentences = (s.apart(str(s.file and s.file.name)) for part in parts for s in part.sentences)
    return _joined(parts, {"train": tuple(sentences)}, [])


def _joined(parts: list[Source], splits: dict[str, Split], remarks: list[str]) -> Source:
    formats = ", ".join(dict.fromkeys(part.format for part in parts))
    return Source(formats, splits, (*remarks, *(r for part in parts for r in part.remarks)))
