"""A training run in a folder, written as it goes, so that a killed one can go on."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from theano_cwrnn.backend.compiling import compiler_for
from theano_cwrnn.corpus import Corpus
from theano_cwrnn.devices import CPU, library_on
from theano_cwrnn.errors import DivergedError, UserError
from theano_cwrnn.files import blaming, json_lines, write_atomically, write_json
from theano_cwrnn.settings import Settings
from theano_cwrnn.storage import FORMAT_VERSION, damaged, read_weights, write_weights
from theano_cwrnn.tagger import MODEL_FILE, Tagger
from theano_cwrnn.training.loop import Trainer
from theano_cwrnn.training.pretrained import Pretrained
from theano_cwrnn.training.progress import Epoch, Progress
from theano_cwrnn.versions import versions

CONFIG, HISTORY, CHECKPOINT = "config.json", "history.jsonl", "checkpoint.safetensors"
PREVIOUS = f"previous-{MODEL_FILE}"


class Run:
    """Use `open_run`."""

    def __init__(
        self,
        folder: Path,
        corpus: Corpus,
        settings: Settings,
        vectors: Pretrained | None = None,
        device: str = CPU,
    ) -> None:
        self.folder, self.corpus, self.settings = folder, corpus, settings
        self.trainer = Trainer(
            settings,
            corpus.vocabulary,
            corpus.train,
            corpus.valid,
            compiler=compiler_for(device),
            embeddings=vectors.embeddings if vectors else None,
        )
        self.progress = self.trainer.start()
        self.config = {
            "format_version": FORMAT_VERSION,
            "data": corpus.title,
            "corpus": corpus.name if corpus.test else None,  # one that has a test split
            "fingerprint": corpus.fingerprint,
            "settings": settings.to_dict(),
            "vectors": vectors.fingerprint if vectors else None,
            "library": library_on(device),
            "device": device,
            "versions": versions(),
            "status": "training",
        }

    def epochs(self) -> Iterator[Epoch]:
        """Train to the end, then save the model."""
        try:
            for epoch in self.trainer.epochs(self.progress):
                self._save_progress()
                yield epoch
        except DivergedError:
            self._write_config("diverged")
            raise
        self._write_history()
        self.tagger().save(self.folder, overwrite=True)
        self._write_config("finished")
        for name in (CHECKPOINT, PREVIOUS):
            (self.folder / name).unlink(missing_ok=True)

    def tagger(self) -> Tagger:
        """The best model so far."""
        return Tagger(self.settings, self.trainer.vocabulary, self.progress.best_weights)

    def begin(self) -> None:
        """Start afresh. An old model is set aside, so that none takes it for this run's."""
        if (self.folder / MODEL_FILE).exists():
            (self.folder / MODEL_FILE).replace(self.folder / PREVIOUS)
        (self.folder / CHECKPOINT).unlink(missing_ok=True)
        self._write_config("training")
        self._write_history()

    def resume(self) -> None:
        """Take up the folder's run where it stopped."""
        saved = _read_config(self.folder)
        now = self.settings.to_dict()
        before = Settings.from_dict(saved["settings"]).to_dict()
        changes = [f"{name} {before[name]}" for name in now if now[name] != before[name]]
        if saved["fingerprint"] != self.corpus.fingerprint:
            changes.append(f"other data ({saved['data']})")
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
        if (self.folder / CHECKPOINT).exists():
            saved_progress = _read_checkpoint(self.folder / CHECKPOINT)
            self.progress = replace(saved_progress, slack=self.progress.slack)

    def _save_progress(self) -> None:
        progress = self.progress
        weights = progress.weights | {f"best/{n}": a for n, a in progress.best_weights.items()}
        history = [asdict(epoch) for epoch in progress.history]
        write_weights(self.folder / CHECKPOINT, weights, {"history": history})
        self._write_history()

    def _write_history(self) -> None:
        write_atomically(self.folder / HISTORY, json_lines(map(asdict, self.progress.history)))

    def _write_config(self, status: str) -> None:
        write_json(self.folder / CONFIG, self.config | {"status": status})


@contextmanager
def open_run(
    folder: Path,
    corpus: Corpus,
    settings: Settings,
    *,
    vectors: Pretrained | None = None,
    resume: bool = False,
    overwrite: bool = False,
    device: str = CPU,
) -> Iterator[Run]:
    """Claim a folder. One that holds a run already needs ``resume`` or ``overwrite``."""
    if resume and overwrite:
        raise UserError("Choose one of --resume and --overwrite.")
    if folder.is_file():
        raise UserError(f"{folder} is a file. Give a folder as --out.")
    folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder / ".lock").acquire(timeout=0)
    except Timeout:
        raise UserError(f"Another run is using {folder}. Choose another --out.") from None
    with lock:
        used = any((folder / name).exists() for name in (CONFIG, HISTORY, CHECKPOINT, MODEL_FILE))
        if used and not (resume or overwrite):
            raise UserError(
                f"{folder} holds an earlier run. Choose another --out, "
                "or pass --overwrite to replace it, or --resume if it was stopped."
            )
        run = Run(folder, corpus, settings, vectors, device)
        if used and resume:
            run.resume()
        else:
            run.begin()
        yield run


def _read_config(folder: Path) -> dict[str, Any]:
    with blaming(folder / CONFIG, "Choose another --out."):
        saved = json.loads((folder / CONFIG).read_bytes())
        needed = ("data", "fingerprint", "library", "settings", "status")
        return {key: saved[key] for key in needed} | {"vectors": saved.get("vectors")}


def _read_checkpoint(path: Path) -> Progress:
    weights, header = read_weights(path)
    latest = {name: array for name, array in weights.items() if not name.startswith("best/")}
    best = {name.removeprefix("best/"): weights[name] for name in weights if name not in latest}
    try:
        return Progress(latest, best, [Epoch(**epoch) for epoch in header["history"]])
    except (KeyError, TypeError):
        raise damaged(path) from None
