"""Results go to standard output; progress and errors to standard error."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from rich import box
from rich.console import Console
from rich.table import Table as RichTable

from conlleval import InputError
from theano_cwrnn.errors import UserError
from theano_cwrnn.study.table import Table

# Without markup, text such as "[red]" in a user's file name stays text.
_progress = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)


def say(message: str) -> None:
    """A line of progress."""
    _progress.print(message)


def warn(remarks: Iterable[str]) -> None:
    """A line for each remark on a user's data."""
    for remark in remarks:
        say(visible(remark))


def visible(text: str) -> str:
    """A file's control characters must not reach the terminal."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)


@contextmanager
def working(message: str) -> Iterator[None]:
    """Say what is happening, with a spinner on a terminal."""
    say(message)
    with _progress.status(""):
        yield


@contextmanager
def on_interrupt(advice: str) -> Iterator[None]:
    """Say this if Ctrl-C is pressed."""
    try:
        yield
    except KeyboardInterrupt:
        say(advice)
        raise


def show(table: Table) -> None:
    """Print a table and its notes. No cell is ever cut to fit the terminal."""
    grid = RichTable(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for i, column in enumerate(table.columns):
        numeric = all(row[i][:1] in "0123456789+-–<" for row in table.rows)
        grid.add_column(column, justify="right" if numeric else "left")
    for row in table.rows:
        grid.add_row(*row)
    console = Console(markup=False, highlight=False, emoji=False, width=500)
    console.print(f"\n{table.title}\n", grid, "", *table.notes, sep="\n")


@contextmanager
def plain_errors() -> Iterator[None]:
    """Turn what the user can fix into a message and an exit status."""
    try:
        yield
    except (UserError, InputError) as error:
        sys.exit(f"Error: {error}")
    except BrokenPipeError:
        raise
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        sys.exit(f"Error: {place}{error.strerror or error}.")
    except MemoryError:
        sys.exit("Error: out of memory. Try a smaller --hidden, --embedding or --window.")
