import re
from pathlib import Path

from typer.testing import CliRunner

from theano_cwrnn.cli.main import app
from theano_cwrnn.studies import all_experiments


def cwrnn(*arguments):
    return CliRunner().invoke(app, arguments, prog_name="cwrnn")


def test_every_script_is_an_experiment_but_the_study_is_not():
    scripts = (Path(__file__).parents[2] / "experiments").glob("*.py")
    named = {name for s in scripts for name in re.findall(r'command\("(.*)"', s.read_text())}
    assert {"table-5.9", "vukotic"} <= named <= set(all_experiments())
    assert "Give one of: ablation, claims" in str(cwrnn("reproduce", "study").exception)


def test_help_after_the_name_is_the_experiments_own():
    shown = cwrnn("reproduce", "table-5.9", "--help").output
    assert "cwrnn reproduce table-5.9" in shown
    assert "six models" in shown


def test_options_reach_the_experiment():
    done = cwrnn("reproduce", "figure-5.3", "--data", "demo", "--epochs", "0")
    assert "epochs is 0" in done.output
