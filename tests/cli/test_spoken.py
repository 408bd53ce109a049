"""Training with noise and with a recogniser's output, and the study of both."""

import json
import random
from dataclasses import replace
from statistics import fmean

import numpy as np
import pytest
from typer.testing import CliRunner

from theano_cwrnn import Settings, Tagger, load_corpus
from theano_cwrnn.cli.main import app
from theano_cwrnn.corpus import Sentence
from theano_cwrnn.corpus.noise.kinds import Noise
from theano_cwrnn.inference.encoding import encode_examples
from theano_cwrnn.lab.keys import Key
from theano_cwrnn.lab.report.verdicts import Verdict
from theano_cwrnn.lab.trials.trial import Trial
from theano_cwrnn.studies.noise import plan
from theano_cwrnn.studies.noise.findings import Findings
from theano_cwrnn.training.fitting import fit_vocabulary
from theano_cwrnn.training.job import Job
from theano_cwrnn.training.noising import Noiser
from theano_cwrnn.training.sources import Sources

DEMO = load_corpus("demo")
SMALL = Settings(hidden=24, embedding=24, epochs=4)


def cwrnn(*arguments):
    done = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.stdout


def write_heard(path, sentences):
    """This recogniser always has "from" and "to" the wrong way round."""
    swapped = {"from": "to", "to": "from"}
    lines = (
        f"{' '.join(s.words)}\t{' '.join(swapped.get(w, w) for w in s.words)}" for s in sentences
    )
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


def test_the_default_loses_less_than_half_as_much_to_slips_and_markers():
    noisy = [Noise(kind, 0.3).added_to(DEMO.test) for kind in ("slips", "markers", "fillers")]
    losses = []
    for settings in (SMALL.replace(noise_rate=0), SMALL):
        tagger = Tagger.train(DEMO, settings)
        losses.append(tagger.score(DEMO.test).f1 - fmean(tagger.score(test).f1 for test in noisy))
    assert losses[1] < losses[0] / 2


def test_an_epoch_has_each_sentence_once_and_its_share_of_them_changed():
    settings = Settings(noise_rate=0.5, epochs=1)
    vocabulary = fit_vocabulary(settings, DEMO.vocabulary, DEMO.train)
    clean = encode_examples(DEMO.train, vocabulary)
    found = Noiser(DEMO.train, settings, vocabulary).one_pass(clean, 1, np.random.default_rng(0))
    before, after = ([tuple(row) for row in e.cut(e.columns["words"])] for e in (clean, found))
    assert len(after) == len(before)
    assert 0.3 < fmean(row not in set(before) for row in after) < 0.5


def test_what_was_heard_goes_to_the_split_of_its_transcript_and_implies_spoken(tmp_path):
    corpus = DEMO.for_validation()
    heard = write_heard(tmp_path / "heard.tsv", corpus.train + corpus.valid)
    job = Job(corpus, SMALL, Sources(heard=heard))
    for name in ("train", "valid"):
        said = {s.transcript.words for s in getattr(job.corpus, name) if s.transcript}
        assert said == {s.words for s in getattr(corpus, name)}
    assert job.settings.spoken
    assert not Job(corpus, SMALL.replace(spoken=False), Sources(heard=heard)).settings.spoken


def test_a_recognisers_own_errors_are_learned_and_scored(tmp_path):
    heard = write_heard(tmp_path / "heard.tsv", DEMO.train * 3 + DEMO.test)
    scores = []
    for name, options in {"spoken": ["--spoken"], "heard": ["--heard", heard]}.items():
        small = ["--hidden", 24, "--embedding", 24, "--epochs", 4]
        cwrnn("train", "demo", "--out", tmp_path / name, *small, *options)
        scores.append(
            json.loads(cwrnn("evaluate", tmp_path / name, "demo", "--heard", heard, "--json"))
        )
    assert scores[1]["f1"] > scores[0]["f1"] + 10
    assert scores[1]["exact_value_f1"] == pytest.approx(scores[1]["f1"], abs=1)


def test_the_recognised_corpus_converts_and_its_page_has_both_scores(real_files, tmp_path):
    real_files("atis-recognised/atis.zip")
    cwrnn("convert", "atis-recognised", tmp_path / "valid.conll", "--split", "valid")
    Tagger.train(DEMO, SMALL).save(tmp_path)
    cwrnn("evaluate", tmp_path, "atis-recognised", "--html", tmp_path / "page.html")
    assert "Exact values" in (tmp_path / "page.html").read_text(encoding="utf-8")


def test_a_slot_whose_values_have_one_word_survives_a_split_word():
    train = (Sentence(("to", "boston"), ("O", "B-city")),) * 20
    tagger = Tagger.train(replace(DEMO, train=train, valid=train), SMALL.replace(spoken=True))
    assert tagger.predict([["to", "boston"]]) == [["O", "B-city"]]


@pytest.mark.parametrize(
    ("extra_loss", "seeds", "verdict"),
    [(3, 5, Verdict.HOLDS), (-3, 5, Verdict.DOES_NOT_HOLD), (3, 4, Verdict.TOO_FEW_SEEDS)],
)
def test_the_verdict_on_the_clock(extra_loss, seeds, verdict):
    rng, tests = random.Random(0), list(plan.noisy_tests(DEMO))

    def run(loss):
        others = {t: 90 - rng.random() - (0 if "slips" in t else loss) for t in tests}
        return replace(Trial(DEMO, SMALL).blank_record(), test_f1=95, other_f1=others)

    rows = {plan.CLOCKWORK: extra_loss, plan.ELMAN: 0}
    runs = {Key("demo", name): [run(loss) for _ in range(seeds)] for name, loss in rows.items()}
    insertions, slips = Findings.of(runs, {}).topic().findings
    assert insertions.verdict is verdict
    assert slips.verdict is (Verdict.WITHIN_NOISE if seeds == 5 else verdict)


def test_the_experiment_writes_its_table_and_figure(tmp_path):
    pytest.importorskip("pycrfsuite")
    cwrnn("reproduce", "noise", "--data", "demo", "--seeds", 1, "--epochs", 1, "--out", tmp_path)
    saved = json.loads((tmp_path / "table.json").read_bytes())
    assert saved["crfsuite"]["clean"] > saved["crfsuite"]["slips:0.2"]
    assert [len(row["runs"][0]["other_f1"]) for row in saved["rows"]] == [27] * 6
    assert (tmp_path / "noise.png").exists()
