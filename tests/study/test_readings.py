"""What the study trained, ``cwrnn train`` can train too."""

import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

from theano_cwrnn.cli.main import app
from theano_cwrnn.cli.script import committed_results
from theano_cwrnn.errors import UserError
from theano_cwrnn.models.readings import ALTERNATIVES

PAGE = (Path(__file__).parents[2] / "docs" / "readings.rst").read_text(encoding="utf-8")
# The page's table has a reading's name in the results, its options, and its definition.
DEFINED = dict(re.findall(r"\* - (.+)\n +- ``(--.+)``\n +- \S", PAGE))


class AskedError(Exception):
    pass


@pytest.fixture
def settings_of(monkeypatch, tmp_path):
    """Those that the command would train with."""

    def stop(corpus, settings, *_):
        raise AskedError(settings)

    def settings_of(options):
        command = ["train", "demo", "--out", str(tmp_path), "--preset", "table-5.9"]
        with pytest.raises(AskedError) as asked:
            CliRunner().invoke(app, command + options.split(), catch_exceptions=False)
        return asked.value.args[0]

    monkeypatch.setattr("theano_cwrnn.training.job.Job", stop)
    return settings_of


def test_the_preset_gives_each_model_its_first_run_of_table_5_9(settings_of):
    for model, runs in committed_results().read("seeds").items():
        assert settings_of(f"--model {model.upper()}") == runs[0].settings


def test_another_gives_each_cited_system_its_first_run_of_table_5_10(settings_of):
    for row, (first, *_) in committed_results().read("cited-seeds").items():
        if row != "default":
            options = f"--preset table-5.10 --model {first.settings.model}"
            assert settings_of(options) == first.settings


def test_the_preset_names_the_models_that_it_has(settings_of):
    with pytest.raises(UserError, match=r"has no gru\. Give one of: conv-cwrnn"):
        settings_of("--model gru")


def test_the_options_that_the_manual_gives_for_a_reading_are_those_that_were_run(settings_of):
    for name, runs in committed_results().read("readings").items():
        assert settings_of(DEFINED[name]) == runs[0].settings


def test_the_manual_defines_every_reading():
    assert set(re.findall(r"--reading ([\w-]+)", " ".join(DEFINED.values()))) == set(ALTERNATIVES)
