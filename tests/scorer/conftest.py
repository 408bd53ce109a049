from typing import NamedTuple

import pytest

from conlleval.cli import main


class Run(NamedTuple):
    status: int
    stdout: str
    stderr: str


@pytest.fixture
def write(tmp_path):
    def write_file(content, name="tags.txt"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return str(path)

    return write_file


@pytest.fixture
def run(write, capsysbinary):
    """Run the command, in this process, on a file with the given content."""

    def run_command(content, *arguments):
        status = main([write(content), *arguments])
        streams = capsysbinary.readouterr()
        return Run(status, *(stream.decode(errors="surrogateescape") for stream in streams))

    return run_command
