"""Open a user's text file, or say why it cannot be read."""

import unicodedata
from pathlib import Path

from theano_cwrnn.errors import UserError

MAX_MEGABYTES = 100


def read_lines(path: Path) -> list[str]:
    """The lines of a UTF-8 file, numbered as an editor would number them."""
    try:
        if path.is_dir():
            raise UserError(f"{path} is a folder. Give one file, with a word and its label a line.")
        if path.stat().st_size > MAX_MEGABYTES * 10**6:
            raise UserError(f"{path} is over the limit of {MAX_MEGABYTES} MB. Use a part of it.")
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise problem_at(path, line, "this is not UTF-8 text. Save it as plain UTF-8.") from None
    # An accent can be stored in two ways, which must not make two words.
    return unicodedata.normalize("NFC", text).split("\n")


def problem_at(path: Path, line: int, message: str) -> UserError:
    """An error that says where to look."""
    return UserError(f"{path}, line {line}: {message}")
