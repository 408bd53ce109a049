"""The results as reStructuredText, whose simple tables suit a terminal too."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from textwrap import fill

from benchmarks.agreement import COMPARED_SENTENCES
from benchmarks.cases import LIMITS, SCORING, TAGGING, TRAINING, Case
from benchmarks.races import TAGGING_SAMPLE, TRAINING_SAMPLE
from benchmarks.results import Figures, Results
from benchmarks.worker import LEAST_PASSES
from benchmarks.workload import DISTINCT_LENGTHS

METHOD = f"""\
Each contender runs alone, in float32, on one core with one thread, from the same weights. Unless
a row says otherwise the corpus is ATIS, the window 7 and the embedding 50, with 200 hidden units,
or 100 for the LSTM and the GRU. A time is the median of at least {LEAST_PASSES} passes, after one
that compiles. JAX compiles for each sentence length, so all contenders are timed on a seeded sample
with the middle lengths of {DISTINCT_LENGTHS} quantiles, and the time is scaled by the number of
words. An epoch's sample is {TRAINING_SAMPLE} training sentences and the same share of the
validation split; the row "every sentence" is not sampled. Tagging a corpus is scaled from
{TAGGING_SAMPLE:,} sentences to ATIS's training split. Tagging runs from word ids to label ids, with
everyone's sentences grouped by length beforehand; F1 is left out. Each word's loss in the first
{COMPARED_SENTENCES} sentences, and the labels, must agree with ours; DropConnect is checked at rate
0 and timed at 0.2. A ratio is the fastest peer's time over ours. Theano runs our own graph, without
our rewrites."""
COSTS = """\
Compiling is what the first pass took beyond the median. For JAX it covers only the lengths that
were timed. For us and Theano it is the time to load from the cache on disk, if that was warm."""

Row = list[str]


def report(cases: Sequence[Case], results: Results) -> str:
    figures = {name: result["figures"] for name, result in results.items()}
    training, tagging, scoring, limits = (
        [case for case in cases if case.table == table]
        for table in (TRAINING, TAGGING, SCORING, LIMITS)
    )
    raced = [case for case in (*training, *tagging, *scoring) if case.name in figures]
    blocks = [
        fill(METHOD, 100),
        _table(TRAINING, _race_rows(training, figures)),
        _clockwork_gain(figures),
        _table(TAGGING, _race_rows(tagging, figures)),
        _table(SCORING, _race_rows(scoring, figures)),
        _table(LIMITS, _limit_rows(limits, figures)),
        _table("Compiling and peak memory", _by_contender(raced, figures, _cost)) if raced else "",
        fill(COSTS, 100),
        fill(_sources(results), 100, break_on_hyphens=False),
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def speed_up(race: Figures) -> float:
    """The fastest peer's time over ours."""
    fastest = min(entry["seconds"] for name, entry in race.items() if name != "ours")
    return float(fastest / race["ours"]["seconds"])


def verdict(case: Case, value: float | None) -> Row:
    """The value, what is required of it, and whether that is met."""
    required, met = "", ""
    if case.at_least is not None:
        required = f"≥ {case.at_least:g}{case.unit}"
        met = "yes" if value is not None and value >= case.at_least else "NO"
    if case.at_most is not None:
        required = f"≤ {case.at_most:g}{case.unit}"
        met = "yes" if value is not None and value <= case.at_most else "NO"
    return (
        ["not run", required, ""] if value is None else [f"{value:.3g}{case.unit}", required, met]
    )


def _race_rows(cases: Sequence[Case], figures: Figures) -> list[Row]:
    header, *rows = _by_contender(cases, figures, lambda entry: _duration(entry["seconds"]))
    for case, row in zip(cases, rows, strict=True):
        row += verdict(case, speed_up(figures[case.name]) if case.name in figures else None)
    return [[*header, "Ratio", "Required", "Met"], *rows]


def _limit_rows(cases: Sequence[Case], figures: Figures) -> list[Row]:
    rows = [[c.title, *verdict(c, figures.get(c.name, {}).get("value"))] for c in cases]
    for case in cases:  # only a cold start includes the compiler's memory
        if case.name.startswith("cold") and case.name in figures:
            memory = replace(case, at_most=600, unit=" MB")
            rows.append([f"{case.title}: memory", *verdict(memory, figures[case.name]["peak_mb"])])
    return [["Case", "Measured", "Required", "Met"], *rows]


def _by_contender(
    cases: Sequence[Case], figures: Figures, show: Callable[[Figures], str]
) -> list[Row]:
    races = [figures.get(case.name, {}) for case in cases]
    names = list(dict.fromkeys(name for race in races for name in race))
    rows = [
        [case.title, *(show(race[name]) if name in race else "" for name in names)]
        for case, race in zip(cases, races, strict=True)
    ]
    return [["Case", *names], *rows]


def _clockwork_gain(figures: Figures) -> str:
    if not {"cwrnn", "elman"} <= figures.keys():
        return ""
    gain = figures["elman"]["ours"]["seconds"] / figures["cwrnn"]["ours"]["seconds"]
    return f"Our CW-RNN is {gain:.2f}× as fast as our Elman RNN of the same size."


def _duration(seconds: float) -> str:
    unit, scale = ("s", 1) if seconds >= 0.1 else ("ms", 1e3) if seconds >= 5e-4 else ("µs", 1e6)
    return f"{seconds * scale:.3g} {unit}"


def _cost(entry: Figures) -> str:
    compiling = f"{entry['compile']:.1f} s, " if "compile" in entry else ""
    return f"{compiling}{entry['peak_mb']:.0f} MB"


def _sources(results: Results) -> str:
    seen: dict[str, set[str]] = defaultdict(set)
    for result in results.values():
        entries = [entry for entry in result["figures"].values() if isinstance(entry, dict)]
        facts = [{"CPU": result["cpu"], "commit": result["commit"]}, result["versions"]]
        for source in [*facts, *(entry.get("versions", {}) for entry in entries)]:
            for name, value in source.items():
                seen[name].add(value)
    listed = "; ".join(f"{name} {', '.join(sorted(values))}" for name, values in seen.items())
    return listed and f"Measured with: {listed}."


def _table(title: str, rows: Sequence[Row]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    rule = ["=" * width for width in widths]
    lines = [
        "  ".join(map(str.ljust, row, widths)) for row in (rule, rows[0], rule, *rows[1:], rule)
    ]
    return "\n".join([f".. table:: {title}", "", *(f"   {line}".rstrip() for line in lines)])
