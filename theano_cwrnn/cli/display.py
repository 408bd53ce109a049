"""Results go to standard output; progress and errors to standard error."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from rich import box
from rich.console import Console
from rich.table import Table as RichTable

from conlleval import InputError
from conlleval.console import INTERRUPTED, explain, utf8_console
from theano_cwrnn.errors import UserError
from theano_cwrnn.exhaustion import is_lack_of_memory
from theano_cwrnn.lab.table import Table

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


class _Stopped(SystemExit):
    """Ctrl-C, once the user has been told how to go on."""


@contextmanager
def on_interrupt(advice: str | Callable[[], str]) -> Iterator[None]:
    """Say this and exit if Ctrl-C is pressed. Only the innermost advice is given."""
    try:
        yield
    except _Stopped:
        raise
    except (KeyboardInterrupt, SystemExit) as end:
        if isinstance(end, SystemExit) and end.code != INTERRUPTED:  # Typer's form of Ctrl-C
            raise
        say(advice if isinstance(advice, str) else advice())
        raise _Stopped(INTERRUPTED) from None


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
def on_lack_of_memory(advice: str) -> Iterator[None]:
    """Exit with this advice if memory runs out."""
    try:
        yield
    except Exception as error:
        if is_lack_of_memory(error):
            sys.exit(f"Error: out of memory. {advice}")
        raise


@contextmanager
def plain_errors() -> Iterator[None]:
    """Run a command: what the user can fix becomes a message and an exit status."""
    try:
        with (
            utf8_console(),
            on_lack_of_memory("Close other programs, or give this one less data at a time."),
            on_interrupt("Stopped. To go on, repeat the command."),
        ):
            yield
    except (UserError, InputError) as error:
        sys.exit(f"Error: {error}")
    except BrokenPipeError:  # A reader such as head has seen enough.
        sys.exit(1)
    except OSError as error:
        sys.exit(f"Error: {explain(error)}")
