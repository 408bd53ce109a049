"""The content of an experiment's ``table.json``."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from theano_cwrnn.lab.table import Table, mean, sd
from theano_cwrnn.lab.trials.records import FORMAT_VERSION, AnyRuns, Record, scores_on_test

TABLE_FILE = "table.json"
PublishedScore = Callable[[Record], float | None]


def summary(
    table: Table,
    runs: AnyRuns,
    predictions: Mapping[Any, Sequence[Path]],
    published: PublishedScore,
) -> dict[str, Any]:
    """``predictions`` has a path for each run of a row, unless the row was not trained here."""
    firsts = [records[0] for records in runs.values()][:1]  # none, if it has no trials
    return {
        "format_version": FORMAT_VERSION,
        "title": table.title,
        **{
            name: getattr(first, name) for first in firsts for name in ("data", "library", "device")
        },
        "notes": list(table.notes),
        "rows": [
            _row(str(key), records, predictions.get(key), published)
            for key, records in runs.items()
        ],
    }


def _row(
    name: str, records: Sequence[Record], paths: Sequence[Path] | None, published: PublishedScore
) -> dict[str, Any]:
    model, scores = records[0].settings.model, scores_on_test(records)
    return {
        "model": model,
        "name": name,
        "data": records[0].data,
        "published": published(records[0]),
        "mean": mean(scores),
        "sd": sd(scores),
        "runs": [_run(record, paths[i] if paths else None) for i, record in enumerate(records)],
    }


def _run(record: Record, path: Path | None) -> dict[str, Any]:
    return {
        "seed": record.settings.seed,
        "status": record.status,
        "f1": record.test_f1,
        "valid_f1": record.valid_f1,
        **({"other_f1": record.other_f1} if record.other_f1 else {}),
        "predictions": path.as_posix() if path and record.test_f1 is not None else None,
        "parameters": record.parameters,
        "seconds": record.seconds,
        "commit": record.commit,
        "settings": record.settings.to_dict(),
    }
