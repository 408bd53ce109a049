"""All that the thesis's chapter is drawn from."""

from dataclasses import dataclass

from theano_cwrnn.lab.results import Results
from theano_cwrnn.lab.trials.records import Runs, scores_on_test
from theano_cwrnn.studies.thesis.claims import Claims, read_claims

PARTS = ("search", "seeds", "readings", "folds", "theano")
MESNIL_TRIALS = 200  # the search that the thesis builds on; it does not give its own number


@dataclass(frozen=True)
class Evidence:
    """A part that has not run is empty."""

    search: Runs
    seeds: Runs
    readings: Runs
    folds: Runs
    theano: Runs
    claims: Claims | None

    @classmethod
    def read(cls, results: Results) -> "Evidence":
        parts = {part: results.read(part) if results.has(part) else {} for part in PARTS}
        return cls(**parts, claims=read_claims(results))

    def scores(self, model: str) -> list[float]:
        """Test F1 of the fresh seeds at the model's chosen settings."""
        return scores_on_test(self.seeds.get(model, []))

    def peaks(self, model: str) -> list[float]:
        """Each trial's best test F1 at any epoch. Optimistic: the test set does the choosing."""
        return [max(trial.test_curve) for trial in self.search.get(model, []) if trial.test_curve]
