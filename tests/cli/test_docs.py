import doctest
from pathlib import Path

import pytest

PAGES = [
    page
    for page in (Path(__file__).parents[2] / "docs").glob("*.rst")
    if ">>>" in page.read_text(encoding="utf-8")
]


@pytest.mark.parametrize("page", sorted(PAGES), ids=lambda page: page.name)
def test_the_python_examples_in_the_docs_give_what_they_show(page):
    outcome = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert outcome.attempted
    assert not outcome.failed
