import pytest

from theano_cwrnn.corpus import Reading, load_test_sentences
from theano_cwrnn.corpus.loading import load_contents
from theano_cwrnn.corpus.survey import survey


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    """Save content under a name that gives no format away, and read it."""
    path = tmp_path_factory.mktemp("files") / "mine.txt"

    def save_and_read(content, **options):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_test_sentences(path, reading=Reading(**options))

    return save_and_read


@pytest.fixture
def problems(tmp_path):
    """What inspecting a file of this content finds, as one text."""

    def save_and_survey(content):
        (path := tmp_path / "mine.txt").write_bytes(content.encode())
        return "\n".join(survey(load_contents(path))["problems"])

    return save_and_survey
