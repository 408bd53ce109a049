"""The page's chapters. Each has its own source of claims, and its own recipe."""

from collections import defaultdict
from dataclasses import dataclass, field

from theano_cwrnn.lab.report.verdicts import Topic, summary_of_scores
from theano_cwrnn.lab.results import Results
from theano_cwrnn.lab.timing import EpochTimes
from theano_cwrnn.studies.default import plan as tuned
from theano_cwrnn.studies.default import tables as tuned_tables
from theano_cwrnn.studies.slides import plan as slides
from theano_cwrnn.studies.slides.tables import slides_tables
from theano_cwrnn.studies.slides.verdicts import slides_topics
from theano_cwrnn.studies.thesis import report_tables as tables
from theano_cwrnn.studies.thesis.chapter import Exhibit, sections
from theano_cwrnn.studies.thesis.design_verdicts import design_topics
from theano_cwrnn.studies.thesis.evidence import Evidence
from theano_cwrnn.studies.thesis.score_verdicts import PUBLISHED_ORDER, score, score_topics


@dataclass(frozen=True)
class Chapter:
    """Verdicts, then exhibits by heading. A heading with none shows as not run."""

    title: str
    lead: str
    topics: list[Topic] = field(default_factory=list)
    sections: dict[str, list[Exhibit]] = field(default_factory=dict)
    summary: str = ""


def thesis_chapter(results: Results) -> Chapter:
    evidence = Evidence.read(results)
    return Chapter(
        "The thesis: clockwork RNNs",
        "D. Georgiadou, Statistical Methods for Dialogue Systems (2017), by the thesis's recipe.",
        score_topics(evidence) + design_topics(evidence.claims),
        sections(evidence),
        summary_of_scores([score(evidence, model) for model in PUBLISHED_ORDER]),
    )


def slides_chapter(results: Results) -> Chapter:
    runs, times = results.read_any(*slides.SEEDS_PARTS), EpochTimes.read(results)
    made = slides_tables(runs, times) if runs or times else {}
    if search := results.read_any(*slides.SEARCH_PARTS):
        made["slides_settings"] = tables.settings_table(search)
    topics = slides_topics(runs, times)
    headings = {
        "The six rows": ["slides", "slides_order"],
        "Dialogue history": ["slides_histories"],
        "Clockwork or gated": ["slides_costs", "slides_clockwork"],
        "The candidates": ["slides_settings"],
    }
    return Chapter(
        "The slides: gated and dialog-aware RNNs",
        "V. Vukotić, C. Raymond and G. Gravier, A step beyond local observations with a dialog "
        "aware bidirectional GRU network for Spoken Language Understanding (2016). The slides give "
        "no recipe, so it is ours: Adam, dropout, words alone and a softmax.",
        topics,
        {title: [(n, made[n]) for n in names if n in made] for title, names in headings.items()},
        summary_of_scores(topics[0].findings),
    )


def tuned_chapter(results: Results) -> Chapter:
    runs, shown = results.read_any("tuned", "tuned-ensemble"), defaultdict[str, list[Exhibit]](list)
    if runs:
        shown["The default"].append(("tuned", tuned_tables.default_table(runs)))
    if ablation := results.read_any("ablation"):
        shown["Its parts"].append(("ablation", tuned_tables.ablation_table(ablation)))
    if small := results.read_any("ablation-small-parts"):
        table = tuned_tables.ablation_table(small, "The smallest parts")
        shown["Its parts"].append(("ablation_small_parts", table))
    if clockwork := results.read_any("tuned-clockwork"):
        default, times = (
            runs.get(f"atis: {tuned.DEFAULT}", []),
            EpochTimes.read(results, "tuned-speed"),
        )
        table = tuned_tables.clockwork_table(clockwork, default, times)
        shown["Clockwork, tuned"].append(("tuned_clockwork", table))
    return Chapter(
        "Beyond both: the tuned recipe",
        "The default of cwrnn train. It is ours, and reproduces neither publication.",
        sections={
            title: shown[title] for title in ("The default", "Its parts", "Clockwork, tuned")
        },
    )


def provenance_chapter(results: Results) -> Chapter:
    parts = results.provenance()
    exhibits: list[Exhibit] = [("provenance", tables.provenance_table(parts))] if parts else []
    return Chapter("Provenance", "Each part of the study.", sections={"Commands": exhibits})


CHAPTERS = (thesis_chapter, slides_chapter, tuned_chapter, provenance_chapter)
