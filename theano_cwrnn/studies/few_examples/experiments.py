"""``make reproduce-few-examples``"""

from dataclasses import asdict
from typing import Annotated

from typer import Option

from theano_cwrnn.extras import require
from theano_cwrnn.files import write_atomically
from theano_cwrnn.lab.study import Conclusion, Reproduction, Request
from theano_cwrnn.settings import Settings
from theano_cwrnn.studies.few_examples import peers, plan, samples
from theano_cwrnn.studies.few_examples.measuring import measure_all
from theano_cwrnn.versions import LIBRARY

Pretrained = Annotated[str, Option(help="A Hugging Face model's name or folder.")]


def few_examples(request: Request, pretrained: Pretrained = samples.MINILM) -> Conclusion:
    """Draw learning curves beside CRFsuite's and a transformer's, on snips and mit-restaurant.

    Any --data but atis gets those curves alone.
    """
    from theano_cwrnn.lab.report.canvas import png  # Matplotlib is slow to import
    from theano_cwrnn.studies.few_examples.tables import Findings

    require("pycrfsuite", "crfsuite", "This experiment")
    require("tokenizers", "pretrained", "This experiment")
    experiment, how = (
        request.experiment,
        (request.seeds, Settings(epochs=request.epochs), pretrained),
    )
    is_usual = experiment.corpus.name == "atis"  # that is, no other --data was asked for
    cases = plan.everything(*how) if is_usual else plan.curves([experiment.corpus], *how)
    measures = measure_all(list(cases), experiment)
    findings = Findings(measures, peers.read_runs(request.results))
    write_atomically(path := experiment.folder / "learning_curves.png", png(findings.curves()))
    experiment.say(f"Wrote {path}.")
    main, *others = findings.tables().values()
    extra = {"library": LIBRARY, "pretrained": pretrained, "measures": list(map(asdict, measures))}
    return Conclusion({}, main, extra, others)


EXPERIMENTS = {"few-examples": Reproduction(few_examples, Settings().epochs, samples.SAMPLES)}
