import pytest

from theano_cwrnn.corpus import Reading, load_test_sentences


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    """Save content under a name that gives no format away, and read it."""
    path = tmp_path_factory.mktemp("files") / "mine.txt"

    def save_and_read(content, **options):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_test_sentences(path, reading=Reading(**options))

    return save_and_read
