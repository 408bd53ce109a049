"""Argument parsing and display. Nothing here imports a compiler before it must."""

import sys
from typing import Any


def _report_uncaught(kind: type[BaseException], *details: Any) -> None:
    """Ctrl-C while a command is still importing its modules needs no traceback."""
    if not issubclass(kind, KeyboardInterrupt):
        return sys.__excepthook__(kind, *details)
    print("Stopped. To go on, repeat the command.", file=sys.stderr)
    sys.exit(130)


sys.excepthook = _report_uncaught
