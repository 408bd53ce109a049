"""A training run in a folder, written as it goes, so that a killed one can go on."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from theano_cwrnn.backend.devices import library_on
from theano_cwrnn.errors import DivergedError, LearnedNothingError, UserError
from theano_cwrnn.files import (
    blaming,
    json_lines,
    remove_partial_files,
    write_atomically,
    write_json,
)
from theano_cwrnn.inference.model_file import FORMAT_VERSION, MODEL_FILE
from theano_cwrnn.settings import Settings
from theano_cwrnn.training.checkpoints import read_checkpoint, write_checkpoint
from theano_cwrnn.training.choosing import Epoch
from theano_cwrnn.training.job import Job
from theano_cwrnn.training.sources import fingerprint
from theano_cwrnn.versions import versions

CONFIG, HISTORY, CHECKPOINT = "config.json", "history.jsonl", "checkpoint.safetensors"
IN_PROGRESS = (CONFIG, HISTORY, CHECKPOINT)
REPLACEMENT = ".replacement"  # the subfolder for those, while an old model is being replaced


class Run:
    """Use `open_run`."""

    def __init__(self, folder: Path, job: Job) -> None:
        self.folder, self.workspace, self.job, corpus = folder, folder, job, job.corpus
        self.config = {
            "format_version": FORMAT_VERSION,
            "data": corpus.title,
            "corpus": corpus.name if corpus.test else None,  # one that has a test split
            "fingerprint": corpus.fingerprint,
            "settings": job.settings.to_dict(),
            "vectors": fingerprint(job.trainer.scored.embeddings) if job.sources.vectors else None,
            "pretrained": str(job.sources.pretrained) if job.sources.pretrained else None,
            "library": library_on(job.device),
            "device": job.device,
            "versions": versions(),
            "status": "training",
        }

    def epochs(self) -> Iterator[Epoch]:
        """Train to the end, then save the model."""
        try:
            for epoch in self.job.epochs():
                write_checkpoint(self.workspace / CHECKPOINT, self.job.progress)
                self._write_history(self.workspace)
                yield epoch
        except (DivergedError, LearnedNothingError) as error:
            diverged = isinstance(error, DivergedError)
            self._write_config(self.workspace, "diverged" if diverged else "learned nothing")
            (self.workspace / CHECKPOINT).unlink(missing_ok=True)
            raise
        self.job.model().write(self.folder / MODEL_FILE)
        self._write_history(self.folder)
        self._write_config(self.folder, "finished")
        self._clear_unfinished()

    def begin(self) -> None:
        """Start afresh. An old model, with its config and history, stays until there is a new."""
        self._clear_unfinished()
        if (self.folder / MODEL_FILE).exists():
            self.workspace = self.folder / REPLACEMENT
        self._write_config(self.workspace, "training")
        self._write_history(self.workspace)

    def resume(self) -> None:
        """Take up the folder's run where it stopped."""
        if (self.folder / REPLACEMENT / CONFIG).exists():
            self.workspace = self.folder / REPLACEMENT
        saved = _read_config(self.workspace)
        if saved["format_version"] < 3:
            self.job.as_in_format_2()
            self.config["fingerprint"] = self.job.corpus.fingerprint
            self.config["settings"] = self.job.settings.to_dict()
        now = self.job.settings.to_dict()
        before = Settings.from_dict(saved["settings"]).to_dict()
        changes = [f"{name} {before[name]}" for name in before if now.get(name) != before[name]]
        if saved["fingerprint"] != self.job.corpus.fingerprint:
            changes.append(f"other data ({saved['data']}), lists or pretrained vectors")
        if saved["vectors"] != self.config["vectors"]:
            changes.append("other vectors" if saved["vectors"] else "no vectors")
        if saved["library"] != self.config["library"]:
            changes.append(saved["library"])
        if changes:
            raise UserError(
                f"The run in {self.folder} began with {', '.join(changes)}. "
                "Resume it with the same data, options and library, or choose another --out."
            )
        if saved["status"] == "finished":
            raise UserError(f"The run in {self.folder} has finished; there is nothing to resume.")
        if (self.workspace / CHECKPOINT).exists():
            saved_progress = read_checkpoint(self.workspace / CHECKPOINT)
            self.job.progress = replace(saved_progress, choice=self.job.progress.choice)

    def _clear_unfinished(self) -> None:
        """By name, so that a user's own files are safe."""
        replacement = self.folder / REPLACEMENT
        for path in (self.folder / CHECKPOINT, *(replacement / name for name in IN_PROGRESS)):
            path.unlink(missing_ok=True)
        with suppress(OSError):
            replacement.rmdir()

    def _write_history(self, folder: Path) -> None:
        write_atomically(folder / HISTORY, json_lines(map(asdict, self.job.progress.history)))

    def _write_config(self, folder: Path, status: str) -> None:
        write_json(folder / CONFIG, self.config | {"status": status})


@contextmanager
def open_run(
    folder: Path, job: Job, *, resume: bool = False, overwrite: bool = False
) -> Iterator[Run]:
    """Claim a folder. One that holds a run already needs ``resume`` or ``overwrite``."""
    if resume and overwrite:
        raise UserError("Choose one of --resume and --overwrite.")
    if folder.is_file():
        raise UserError(f"{folder} is a file. Give a folder as --out.")
    run = Run(folder, job)
    folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder / ".lock").acquire(timeout=0)
    except Timeout:
        raise UserError(f"Another run is using {folder}. Choose another --out.") from None
    with lock:
        used = _holds_work(folder)
        if used and not (resume or overwrite):
            raise UserError(
                f"{folder} holds an earlier run. Choose another --out, "
                "or pass --overwrite to replace it, or --resume if it was stopped."
            )
        for place in (folder, folder / REPLACEMENT):
            remove_partial_files(place)
        if used and resume:
            run.resume()
        else:
            run.begin()
        yield run


def _holds_work(folder: Path) -> bool:
    """A run of ours that left neither a model nor a checkpoint has nothing to lose."""
    found = {name for name in (*IN_PROGRESS, MODEL_FILE) if (folder / name).exists()}
    if found == {CONFIG, HISTORY}:
        with suppress(UserError):
            return bool(_read_config(folder)["status"] == "finished")
    return bool(found)


def _read_config(folder: Path) -> dict[str, Any]:
    with blaming(folder / CONFIG, "Choose another --out."):
        saved = json.loads((folder / CONFIG).read_bytes())
        needed = ("format_version", "data", "fingerprint", "library", "settings", "status")
        return {key: saved[key] for key in needed} | {"vectors": saved.get("vectors")}
