"""Which machine, commit and libraries each figure of a report came from."""

from collections import defaultdict
from dataclasses import replace
from string import ascii_uppercase

from benchmarks.cases import Case
from benchmarks.results import Results


def marked(case: Case, results: Results) -> Case:
    """With its machine's letter in the title, if the results come from several."""
    letters = _letters(results)
    if len(letters) < 2 or case.name not in results:
        return case
    return replace(case, title=f"{case.title} ({letters[results[case.name]['cpu']]})")


def sources(results: Results) -> list[str]:
    """A paragraph for each machine."""
    letters = _letters(results)
    if len(letters) < 2:
        return [f"Measured with: {_facts(results, cpu)}." for cpu in letters]
    machines = (f"Machine {letter}: {_facts(results, cpu)}." for cpu, letter in letters.items())
    return ["A row's letter names its machine. Compare times only within one machine.", *machines]


def _letters(results: Results) -> dict[str, str]:
    cpus = sorted({result["cpu"] for result in results.values()})
    return dict(zip(cpus, ascii_uppercase, strict=False))


def _facts(results: Results, cpu: str) -> str:
    seen: dict[str, set[str]] = defaultdict(set)
    for result in (result for result in results.values() if result["cpu"] == cpu):
        entries = [entry for entry in result["figures"].values() if isinstance(entry, dict)]
        facts = [{"CPU": cpu, "commit": result["commit"]}, result["versions"]]
        for source in [*facts, *(entry.get("versions", {}) for entry in entries)]:
            for name, value in source.items():
                seen[name].add(value)
    return "; ".join(f"{name} {', '.join(sorted(values))}" for name, values in seen.items())
