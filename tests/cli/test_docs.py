"""Runs each page's examples in order, in a folder of its own, and compares what they print.

Output that a page leaves out is not compared, and ``...`` stands for any text. ``$ cat NAME``
writes the file that it shows. Other files come from `stand_ins`.
"""

import doctest
import os
import re
import shlex
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from stand_ins import provide
from typer.testing import CliRunner

from theano_cwrnn.cli.main import app

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.rst", *sorted((ROOT / "docs").glob("*.rst"))]
LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE

# The only examples that are not run. Each is reported as skipped, with its reason.
NOT_RUN = {
    r"^(\w+=\S+ )*make ": "it builds an environment; make only checks that it has a recipe",
    r"^(python -m )?pip install |^git clone ": "it needs the network; .ci/wheel installs",
    r"^\S*dask |dask_jobqueue|\b(tcp|tls)://": "it needs a cluster",
    r"--device[ =](gpu|cuda)": "it needs a GPU",
    r"^cwrnn .*(?<=\s)(atis\S*|conll2000|snips|mit-restaurant|sgd-flights)(?!\S)": "it downloads",
    r"--pretrained \S+/": "it downloads a model",
    r"^cwrnn reproduce (?!report|.*--data demo|.*--help)": "it trains on a real corpus",
}

BLOCK = re.compile(r"^( *)\.\. code(?:-block)?:: (\w+)\n((?:\n|\1 +.*\n)*)", re.MULTILINE)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)


def blocks(page):
    found = BLOCK.findall(page.read_text(encoding="utf-8"))
    return [(language, textwrap.dedent(body)) for _, language, body in found]


def commands(page):
    """Each command, on one line and without its comment, and the output shown for it."""
    typed = (pair for _, body in blocks(page) for pair in COMMAND.findall(body))
    return [(re.sub(r"\\\n *| +# .*", "", command), shown) for command, shown in typed]


def why_not_run(command):
    return next((why for pattern, why in NOT_RUN.items() if re.search(pattern, command)), None)


def run(command):
    """A plain ``cwrnn`` command stays in this process, which saves a second of start-up.

    One with ``--code`` does not, or its model would stay registered for other tests.
    """
    if re.fullmatch(r"cwrnn [^|<>$&;*]*", command) and "--code" not in command:
        done = CliRunner().invoke(app, shlex.split(command)[1:], catch_exceptions=False)
        assert done.exit_code == 0, f"{command}\n{done.output}"
        return done.stdout
    functions = """
        python() { command "$PYTHON" "$@"; }
        cwrnn() { python -m theano_cwrnn "$@"; }
        conlleval() { python -m conlleval "$@"; }
    """
    shell = ["bash", "-e", "-o", "pipefail", "-c", functions + command]
    env = os.environ | {"PYTHON": sys.executable, "PYTHONPATH": str(ROOT)}
    done = subprocess.run(shell, env=env, input="", capture_output=True, encoding="utf-8")
    assert done.returncode == 0, f"{command}\n{done.stderr}"
    return done.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_give_what_they_show(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = page.read_text(encoding="utf-8")
    assert len(commands(page)) == len(re.findall(r"^ *\$ ", text, re.M)), "use a console block"
    assert not {"sh", "bash", "shell"} & dict(blocks(page)).keys(), "use a console block"
    for command, shown in commands(page):
        if (shows := re.fullmatch(r"cat (\S+)", command)) and not Path(shows[1]).exists():
            Path(shows[1]).parent.mkdir(parents=True, exist_ok=True)
            Path(shows[1]).write_text(shown.strip() + "\n", encoding="utf-8")
        elif not why_not_run(command):
            provide(
                re.sub(r"(--out|--predictions|>) \S+|(?<=^cwrnn convert )(\S+) \S+", r"\2", command)
            )
            printed, shown = run(command), shown.strip() or "..."
            assert doctest.OutputChecker().check_output(shown, printed, LOOSELY), printed
    for language, body in blocks(page):
        if language == "python" and not why_not_run(body):
            provide(body)
            exec(body, {})
    provide("\n".join(re.findall(r"^ *(?:>>>|\.\.\.) .*", text, re.M)))
    options = {"module_relative": False, "encoding": "utf-8", "optionflags": LOOSELY}
    assert not doctest.testfile(str(page), **options).failed


def examples(page):
    programs = [body for language, body in blocks(page) if language == "python"]
    return programs + [command for command, _ in commands(page)]


@pytest.mark.parametrize(
    "command", sorted({each for page in PAGES for each in examples(page) if why_not_run(each)})
)
def test_an_example_that_cannot_run_here_is_checked_as_far_as_it_can_be(command):
    if "\n" in command:
        compile(command, "the example", "exec")
    elif command.startswith("make "):
        dry_run = ["make", "--dry-run", *shlex.split(command)[1:]]
        assert subprocess.run(dry_run, cwd=ROOT, capture_output=True).returncode == 0
    elif re.fullmatch(r"cwrnn [^|]*", command):
        run(f"{command.partition(' > ')[0]} --help")  # an unknown option is refused even so
    pytest.skip(f"not run, as {why_not_run(command)}: {command.strip().splitlines()[0]}")
