"""Read files and folders as one corpus, in whichever formats they are."""

import os
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from theano_cwrnn.corpus.folders import files_by_split, not_one_corpus, split_of_path
from theano_cwrnn.corpus.formats.dialogflow import is_agent, read_agent
from theano_cwrnn.corpus.formats.registry import read_content
from theano_cwrnn.corpus.formats.seq import parallel_files, read_parallel
from theano_cwrnn.corpus.reading.collector import collect
from theano_cwrnn.corpus.reading.contents import Contents, require_each_split
from theano_cwrnn.corpus.reading.options import Reading
from theano_cwrnn.corpus.text_files import read_bytes
from theano_cwrnn.corpus.values.known import KnownValues
from theano_cwrnn.errors import UserError


def read_paths(paths: Sequence[Path], reading: Reading) -> Contents:
    """Files and folders. One whose name says that it is held out is kept from training."""
    if not (whole := _read_paths(paths, reading)).splits:
        raise UserError(
            f"{paths[0]} holds lists or synonyms, but no sentences. Give it beside a file of "
            "sentences, or as --values."
        )
    return whole


def _read_paths(paths: Sequence[Path], reading: Reading) -> Contents:
    paths = list({_identity(path): path for path in paths}.values())
    if len(paths) == 1:
        return _read_path(paths[0], reading).accepted(reading)
    _refuse_nested(paths)
    names = _short_names(paths)
    splits = {name: split_of_path(name, path, reading.encoding) for path, name in names.items()}
    parts = {name: _read_path(path, reading) for path, name in names.items()}
    require_each_split(parts, splits)
    if "train" in splits.values():
        parts |= {name: parts[name].as_held_out(name) for name in parts if splits[name] != "train"}
    whole = Contents.merged(parts, splits)
    if whole.divided:
        remarks = (
            f"The records of {name} name their splits, which were followed."
            if parts[name].names_splits
            else f"By its name, {name} is {split} data."
            for name, split in splits.items()
            if split != "train"
        )
        whole = whole.remarking(*remarks)
    return whole.accepted(reading)


def read_file(path: Path) -> Contents:
    """One file that needs no options, and has no bad record."""
    return read_paths([path], Reading())


def _identity(path: Path) -> Path:
    """So that a file given twice, or by two of its parallel files, is read once."""
    return next(iter(parallel_files(path)), path).resolve()


def _refuse_nested(paths: list[Path]) -> None:
    folders = {path.resolve(): path for path in paths if path.is_dir()}
    for path in paths:
        for parent in folders.keys() & set(path.resolve().parents):
            raise UserError(
                f"{path} is inside {folders[parent]}, so it could be read twice. Give the folder "
                "alone, or list its files."
            )


def _short_names(paths: list[Path]) -> dict[Path, str]:
    whole = {path: os.path.abspath(path) for path in paths}  # noqa: PTH100  (links keep their names)
    top = os.path.commonpath(list(whole.values()))
    return {path: Path(name).relative_to(top).as_posix() for path, name in whole.items()}


def _read_path(path: Path, reading: Reading) -> Contents:
    """A folder's files are its splits if their names say so. Otherwise they are read as one."""
    if not path.is_dir():
        return _read_file(path, reading)
    files, of_values, remarks = files_by_split(path, reading.encoding)
    whole, known = _read_splits(path, files, reading), []
    for file in of_values:
        try:
            known.append(_read_file(file, reading).accepted(Reading()))
        except UserError as error:
            remarks.append(f"Passed over {file}. {error}")
    values = KnownValues.joined(part.values for part in (whole, *known))
    return replace(whole, values=values).remarking(*remarks, *(r for k in known for r in k.remarks))


def _read_splits(folder: Path, files: dict[str, list[Path]], reading: Reading) -> Contents:
    parts = {split: _read_together(folder, paths, reading) for split, paths in files.items()}
    if len(parts) == 1:
        return parts.popitem()[1]
    require_each_split(parts, {split: split for split in parts})
    parts |= {
        split: parts[split].as_held_out(f"the {split} split") for split in parts.keys() - {"train"}
    }
    return Contents.joined(parts.values(), {split: part.sentences for split, part in parts.items()})


def _read_together(folder: Path, paths: list[Path], reading: Reading) -> Contents:
    if len(paths) == 1:
        return _read_file(paths[0], reading)
    parts = {name: _read_file(path, reading) for path, name in _short_names(paths).items()}
    if any(part.divided for part in parts.values()):
        raise not_one_corpus(folder)
    return Contents.merged(parts, dict.fromkeys(parts, "train"))


def _read_file(path: Path, reading: Reading) -> Contents:
    """One file, one set of parallel files, or one Dialogflow agent."""
    if path.is_dir() and is_agent(path):
        return collect(partial(read_agent, path), path, replace(reading, format="dialogflow"))
    if reading.format in (None, "seq") and (paths := parallel_files(path)):
        return read_parallel(paths, reading)
    if reading.format == "seq":
        raise UserError(f"{path} is not a folder with seq.in and seq.out. Leave out --format.")
    return read_content(read_bytes(path), path, reading)
