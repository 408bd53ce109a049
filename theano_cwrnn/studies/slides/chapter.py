"""The slides' chapter of the report."""

from theano_cwrnn.lab.report.chapter import Chapter
from theano_cwrnn.lab.report.tables import settings_table
from theano_cwrnn.lab.report.verdicts import summary_of_scores
from theano_cwrnn.lab.results import Results
from theano_cwrnn.lab.timing import EpochTimes
from theano_cwrnn.studies.slides.plan import SEARCH_PARTS, SEEDS_PARTS, SPEED_PART
from theano_cwrnn.studies.slides.tables import slides_tables
from theano_cwrnn.studies.slides.verdicts import slides_topics


def chapter(results: Results) -> Chapter:
    runs, times = results.read_grouped(*SEEDS_PARTS), EpochTimes.read(results, SPEED_PART)
    made = slides_tables(runs, times) if runs or times else {}
    if search := results.read_grouped(*SEARCH_PARTS):
        made["slides_settings"] = settings_table(search)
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
        summary_of_scores(topics[0].findings, "ATIS"),
    )
