"""The report on one experiment. It is drawn from ``table.json``, and so serves any of them."""

import json
import re
from pathlib import Path
from typing import Any

from theano_cwrnn.errors import UserError
from theano_cwrnn.files import blaming
from theano_cwrnn.lab.report.chapter import Chapter, Exhibit
from theano_cwrnn.lab.report.page import write_page
from theano_cwrnn.lab.report.verdicts import FEWEST_SEEDS, SCORE_RULE, Finding, Topic, judge_score
from theano_cwrnn.lab.summary import TABLE_FILE
from theano_cwrnn.lab.table import Table, number
from theano_cwrnn.lab.trials.records import FORMAT_VERSION

Row = dict[str, Any]


def write_experiment_report(folder: Path, out: Path) -> Table:
    """Its tables, its pictures and each of its runs. The verdicts are returned."""
    with blaming(folder / TABLE_FILE, "Delete it, and repeat the experiment's command."):
        saved = json.loads((folder / TABLE_FILE).read_bytes())
        if saved["format_version"] > FORMAT_VERSION:
            raise UserError("These results are from a newer release. Upgrade theano-cwrnn.")
        chapter = _chapter(saved, sorted(folder.glob("*.png")))
    return write_page([chapter], "The results of one experiment.", out)


def _chapter(saved: dict[str, Any], pictures: list[Path]) -> Chapter:
    stem = re.sub(r"\W", "_", saved["experiment"].partition(" on ")[0])
    exhibits: list[Exhibit] = [
        (stem if i == 1 else f"{stem}_{i}", Table(**table))
        for i, table in enumerate(saved.get("tables", []), start=1)
    ]
    exhibits += [(path.name, path) for path in pictures]
    sections = {"Results": exhibits} if exhibits else {}
    sections |= {"Runs": [("runs", _runs_table(saved["rows"]))]} if saved["rows"] else {}
    own = saved.get("verdicts")
    topics = _by_the_usual_rule(saved["rows"]) if own is None else list(map(Topic.from_dict, own))
    lead = f"The experiment {saved['experiment']}, run on {saved['library']}."
    return Chapter(saved["title"], lead, topics, sections)


def _by_the_usual_rule(rows: list[Row]) -> list[Topic]:
    findings = [_score(row) for row in rows if row["published"] and _is_repeated(row)]
    rule = f"{SCORE_RULE} A verdict needs {FEWEST_SEEDS} seeds."
    return [Topic("The published scores", rule, findings)] if findings else []


def _is_repeated(row: Row) -> bool:
    """The trials of a search differ in more than their seeds, so they show no model's noise."""
    first, *others = (run["settings"] | {"seed": None} for run in row["runs"])
    return all(other == first for other in others)


def _score(row: Row) -> Finding:
    scores = [run["f1"] for run in row["runs"] if run["f1"] is not None]
    return judge_score(f"{row['name']} scores {row['published']:.2f}", row["published"], scores)


def _runs_table(rows: list[Row]) -> Table:
    cells = [
        [row["name"], str(run["seed"]), run["status"]]
        + [number(run[f1] if run["status"] == "finished" else None) for f1 in ("valid_f1", "f1")]
        for row in rows
        for run in row["runs"]
    ]
    refits = any(run["settings"].get("refit") for row in rows for run in row["runs"])
    notes = ["A refitted run has trained on the validation sentences."] * refits
    return Table("Every run", ["Row", "Seed", "Status", "Validation F1", "Test F1"], cells, notes)
