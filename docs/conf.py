"""Sphinx builds from the checkout's root, so that a page's links are those that a forge follows."""

import re
import sys
from pathlib import Path

from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.application import Sphinx

sys.path.insert(0, str(Path(__file__).parents[1]))

project = "theano-cwrnn"
root_doc = "README"
include_patterns = ["README.rst", "CHANGELOG.rst", "docs/*.rst"]
exclude_patterns = [".*", "build", "runs"]
extensions = ["sphinx.ext.autodoc"]
default_role = "py:obj"
highlight_language = "none"
autodoc_default_options = {"members": True, "member-order": "bysource"}
toc_object_entries = False
html_theme = "nature"
html_sidebars = {"**": ["globaltoc.html", "searchbox.html"]}


def list_pages(app: Sphinx, name: str, source: list[str]) -> None:
    """The README's table of pages is the table of contents. A page that it lacks is an error."""
    if name == root_doc:
        pages = re.findall(r"<([\w/]+)\.rst>", source[0].partition("\nManual\n")[2])
        source[0] += "\n.. toctree::\n   :hidden:\n\n" + "".join(f"   {page}\n" for page in pages)


def link_pages(app: Sphinx, tree: nodes.document) -> None:
    """A link to ``page.rst`` becomes one to that document, which must exist."""
    for link in list(tree.findall(nodes.reference)):
        if page := re.fullmatch(r"([\w./]+)\.rst", link.get("refuri", "")):
            target = {"refdomain": "std", "reftype": "doc", "reftarget": page[1]}
            text = nodes.inline("", link.astext())
            link.replace_self(pending_xref("", text, refexplicit=True, refwarn=True, **target))


def setup(app: Sphinx) -> None:
    app.connect("source-read", list_pages)
    app.connect("doctree-read", link_pages)
