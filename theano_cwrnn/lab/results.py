"""The committed results: records that rebuild every table, and where they came from."""

import hashlib
import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from theano_cwrnn.errors import UserError
from theano_cwrnn.files import blaming, json_lines, write_atomically, write_json
from theano_cwrnn.lab.keys import Key
from theano_cwrnn.lab.trials.records import AnyRuns, Record, best_on_validation
from theano_cwrnn.versions import versions

RESTORE = "Restore it from git, or run `make study`."
# Most sentences are tagged perfectly, so a file has 3 for their counts of 3,3,3.
_PERFECT, _SHORTENED = re.compile(r"\b(\d+),\1,\1\b"), re.compile(r"(?<!\S)(\d+)(?!\S)")


@dataclass(frozen=True)
class Results:
    """``PART.jsonl`` has a record a line, with its row's name. ``provenance.json`` has the rest."""

    folder: Path
    left_out: frozenset[str] = frozenset()  # parts that count as not run
    consulted: set[str] = field(default_factory=set, compare=False)  # the parts read so far

    def has(self, part: str) -> bool:
        return part not in self.left_out and self._path(part).exists()

    def read(self, part: str) -> dict[str, list[Record]]:
        """A part's records, by row."""
        self.require(part)
        self.consulted.add(part)
        runs: dict[str, list[Record]] = {}
        for number, line in enumerate(self._path(part).read_bytes().splitlines(), start=1):
            with blaming(f"{self._path(part)}, line {number},", RESTORE):
                values = json.loads(line)
                values["chunks"] = _SHORTENED.sub(r"\1,\1,\1", values["chunks"])
                runs.setdefault(values.pop("row"), []).append(Record.from_dict(values))
        return runs

    def read_any(self, *parts: str) -> dict[str, list[Record]]:
        """The rows of those parts that have run."""
        found = map(self.read, filter(self.has, parts))
        return {row: records for runs in found for row, records in runs.items()}

    def read_grouped(self, *parts: str) -> dict[Key, Sequence[Record]]:
        """`read_any`, for parts whose plans have a `Key` a row."""
        return {Key.from_text(row): records for row, records in self.read_any(*parts).items()}

    def require(self, part: str) -> None:
        if not self.has(part):
            raise UserError(f"There is no {self._path(part)}. `make study` writes it.")

    def write(self, part: str, runs: AnyRuns, command: str, *, detail: bool) -> None:
        """The records, and where they came from."""
        self.write_records(part, runs, detail=detail)
        self.note_provenance(part, command, (run.commit for row in runs.values() for run in row))

    def write_records(self, part: str, runs: AnyRuns, *, detail: bool) -> None:
        """Only runs that are compared sentence by sentence need ``detail``."""
        lines = (
            {"row": str(row), **(run if detail else replace(run, mistakes={})).to_dict()}
            | {"chunks": _PERFECT.sub(r"\1", run.chunks) if detail else ""}
            for row, records in runs.items()
            for run in records
        )
        write_atomically(self._path(part), json_lines(lines))

    def remove(self, part: str) -> None:
        self._path(part).unlink(missing_ok=True)

    def provenance(self) -> dict[str, Any]:
        """For each part: its command, commit, versions, and the choices that it was based on."""
        path = self.folder / "provenance.json"
        with blaming(path, RESTORE):
            return dict(json.loads(path.read_bytes())) if path.exists() else {}

    def commits(self, part: str) -> list[str]:
        """Those that made a part."""
        made = self.provenance().get(part)
        return list(made["commit"].split(", ")) if made else []

    def note_provenance(self, part: str, command: str, commits: Iterable[str]) -> None:
        """A study that was stopped and taken up again may span several commits."""
        commit = ", ".join(dict.fromkeys(commits))
        entry = {"command": command, "commit": commit, "versions": versions()}
        if searches := sorted(self.consulted - {part}):
            entry["based_on"] = {search: self.choices(search) for search in searches}
        write_json(self.folder / "provenance.json", self.provenance() | {part: entry})

    def choices(self, search: str) -> str:
        """A digest of each row's best run on validation. More trials that lose do not change it."""
        winners = [
            # The rest of an identity is that of today's code, and not of the run's.
            (row, best.settings.identity()[:3], best.valid_score)
            for row, runs in sorted(self.read(search).items())
            if any(run.finished for run in runs)
            for best in [best_on_validation(runs)]
        ]
        return hashlib.sha256(json.dumps(winners).encode()).hexdigest()[:12]

    def outdated(self) -> dict[str, str]:
        """The parts whose search has since chosen anew, or is itself outdated, with that search."""
        based_on = {part: made.get("based_on", {}) for part, made in self.provenance().items()}
        now = {s: self.choices(s) for s in set[str]().union(*based_on.values()) if self.has(s)}
        found: dict[str, str] = {}
        for _ in based_on:  # enough rounds for the longest chain
            found = {
                part: search
                for part, searches in based_on.items()
                for search, then in searches.items()
                if search in found or now.get(search, then) != then
            }
        return found

    def _path(self, part: str) -> Path:
        return self.folder / f"{part}.jsonl"
