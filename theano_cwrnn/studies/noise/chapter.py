"""This study's chapter of the report."""

import json

from theano_cwrnn.files import blaming
from theano_cwrnn.lab.report.chapter import Chapter, Exhibit
from theano_cwrnn.lab.results import RESTORE, Results
from theano_cwrnn.studies.noise.findings import Findings
from theano_cwrnn.studies.noise.parts import PEER_FILE

TITLE = "Hesitations, slips and recognition errors"
LEAD = "The thesis ends (§6.2) by asking for networks that stand them, and does not try any."


def chapter(results: Results) -> Chapter:
    if not (runs := results.read_grouped("noise")):
        return Chapter(TITLE, LEAD, sections={"Noise": []})
    with blaming(path := results.folder / PEER_FILE, RESTORE):
        found = Findings.of(runs, dict(json.loads(path.read_bytes())))
    figure = found.figure()
    exhibits: list[Exhibit] = [
        ("F1 against the rate of each kind.", figure),
        *found.tables().items(),
    ]
    return Chapter(TITLE, LEAD, [found.topic()], {"Noise": exhibits}, pictures={"noise": figure})
