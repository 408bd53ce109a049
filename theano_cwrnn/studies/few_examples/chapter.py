"""This study's chapter of the report."""

from theano_cwrnn.lab.report.chapter import Chapter, Exhibit
from theano_cwrnn.lab.results import Results
from theano_cwrnn.studies.few_examples.measuring import read_measures
from theano_cwrnn.studies.few_examples.peers import read_runs
from theano_cwrnn.studies.few_examples.tables import Findings, speed_table


def chapter(results: Results) -> Chapter:
    exhibits: list[Exhibit] = []
    pictures = {}
    if measures := read_measures(results):
        findings = Findings(measures, read_runs(results))
        pictures["learning_curves"] = curves = findings.curves()
        exhibits += [("Dashed lines use a pretrained model.", curves), *findings.tables().items()]
    if speed := speed_table(results):
        exhibits.append(("few_examples_speed", speed))
    return Chapter(
        "The default tagger on few sentences",
        "Only what is called pretrained or MiniLM uses a pretrained model.",
        sections={"Few examples": exhibits},
        pictures=pictures,
    )
