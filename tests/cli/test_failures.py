"""Commands in a process of their own, when the console, the disk or the memory lets them down."""

import errno
import os
import signal
import subprocess
import sys
from pathlib import Path
from subprocess import PIPE
from unittest.mock import patch

import pytest

from theano_cwrnn.cli import main
from theano_cwrnn.cli.script import launch

ROOT = Path(__file__).parents[2]
MODEL = ROOT / "tests/training/format-2"
CWRNN = [sys.executable, "-m", "theano_cwrnn"]
CONLLEVAL = [sys.executable, "-m", "conlleval"]
SCRIPT = [sys.executable, ROOT / "experiments/table_5_9.py"]

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and ulimit")


@pytest.fixture(autouse=True)
def in_a_folder_with_tags(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    Path("tags.conll").write_text("北京 B-城 B-城\n\n" * 3, encoding="utf-8")


@pytest.mark.parametrize(
    "command",
    [
        [*CWRNN, "inspect", "tags.conll"],
        [*CWRNN, "inspect", "城.conll"],
        [*SCRIPT, "--data", "城"],
        [*CONLLEVAL, "城.conll"],
    ],
    ids=["result", "error", "script", "conlleval"],
)
def test_output_is_utf8_on_a_console_of_another_encoding(command):
    env = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run(command, capture_output=True, env=env, encoding="utf-8")
    assert "城" in done.stdout + done.stderr
    assert "Traceback" not in done.stderr


@on_linux
@pytest.mark.parametrize(
    "command",
    [
        [*CWRNN, "--version"],
        [*CWRNN, "inspect", "tags.conll"],
        [*CWRNN, "tag", MODEL, "tags.conll"],
        [*SCRIPT, "--help"],
        [*CONLLEVAL, "tags.conll"],
    ],
    ids=["at exit", "inspect", "tag", "script", "conlleval"],
)
def test_a_full_standard_output_is_named_in_one_line(command):
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run(command, stdout=full, stderr=PIPE, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "standard output: No space left on device" in done.stderr


@on_linux
def test_unbuffered_output_that_is_written_only_in_part_is_an_error():
    Path("many.conll").write_text("".join(f"a B-{number} O\n" for number in range(100)))
    command = ["sh", "-c", 'ulimit -f 1; "$0" -u -m conlleval many.conll > report', sys.executable]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (1, "conlleval: standard output: File too large.\n")


@on_linux
def test_a_library_that_does_not_fit_in_memory_is_not_called_missing():
    program = """
import resource
from theano_cwrnn.cli.display import plain_errors
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 2**23, used + 2**23))
with plain_errors():
    import scipy.linalg
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stderr.startswith("Error: out of memory.")


@pytest.mark.parametrize("error", [MemoryError(), OSError(errno.ENOMEM, "Cannot allocate memory")])
@pytest.mark.parametrize("command", ["inspect tags.conll", "train tags.conll --out run"])
def test_only_training_is_advised_a_smaller_network(command, error, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["cwrnn", *command.split()])
    with patch.object(Path, "open", side_effect=error), pytest.raises(SystemExit) as end:
        main.main()
    assert "out of memory" in str(end.value)
    assert ("--hidden" in str(end.value)) == command.startswith("train")


def test_ctrl_c_in_a_script_gets_one_line_even_under_another_command(monkeypatch, capsys):
    def interrupted():
        raise KeyboardInterrupt

    monkeypatch.setattr(sys, "argv", ["script"])
    with pytest.raises(SystemExit) as end:
        launch(lambda: launch(interrupted))
    assert end.value.code == 130
    assert capsys.readouterr().err == "Stopped. To go on, repeat the command.\n"


def test_ctrl_c_in_tag_names_the_first_line_without_an_answer():
    with subprocess.Popen([*CWRNN, "tag", MODEL], stdin=PIPE, stdout=PIPE, stderr=PIPE) as process:
        os.write(process.stdin.fileno(), b"to rome\nto oslo\n")
        assert b"rome" in process.stdout.readline()
        process.stdin.write(b"to" * 100_000)  # more than a pipe holds, so it is reading again
        process.stdin.flush()
        process.send_signal(signal.SIGINT)
        assert process.stderr.read() == b"Stopped. To go on, tag the input from line 3.\n"
    assert process.returncode == 130


def test_tag_refuses_a_long_line_by_its_number_after_answering_those_before():
    Path("long.txt").write_text("to rome\n" + "to oslo " * 1_000_000)
    done = subprocess.run([*CWRNN, "tag", MODEL, "long.txt"], capture_output=True, text=True)
    assert (done.returncode, done.stdout.count("\n")) == (1, 1)
    assert done.stderr.startswith("Error: long.txt, line 2 is over the limit of 500,000 characters")
