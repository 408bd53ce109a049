"""The ways in which ``cwrnn tag`` shows a line."""

import json
import re
from collections.abc import Callable
from zlib import crc32

from theano_cwrnn.inference.tagged import Span, Tagged

# These move a terminal's cursor, end a line for some readers, or reorder what follows them.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_COLOURS = (31, 32, 33, 34, 35, 36)
_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


def as_json(line: Tagged) -> str:
    """One object."""
    return _harmless(_encode(line.as_dict()))


def as_conll(line: Tagged) -> str:
    """A token and its label a line, then an empty one."""
    rows = [f"# intent = {_harmless(line.intent)}\n"] if line.intent else []
    pairs = zip(line.tokens, line.labels, strict=True)
    return "".join(rows + [f"{_harmless(token)}\t{_harmless(label)}\n" for token, label in pairs])


def with_brackets(line: Tagged) -> str:
    """Such as ``to [Boston](city)``, and after a tab the intent."""
    text = _marked(line, lambda span: f"[{_harmless(span.text)}]({_harmless(span.slot)})")
    return f"{text}\t{_harmless(line.intent)}" if line.intent else text


def with_colours(line: Tagged) -> str:
    """A slot keeps its colour from line to line."""

    def paint(span: Span) -> str:
        colour = _COLOURS[crc32(span.slot.encode()) % len(_COLOURS)]
        note = span.slot if span.value == span.text else f"{span.slot}: {span.value}"
        return f"{_styled(span.text, f'1;{colour}')} {_styled(f'[{note}]', f'2;{colour}')}"

    text = _marked(line, paint)
    return f"{text}  {_styled(f'({line.intent})', '2')}" if line.intent else text


def _marked(line: Tagged, mark: Callable[[Span], str]) -> str:
    parts, done = list[str](), 0
    for span in line.spans:
        parts += _harmless(line.text[done : span.start]), mark(span)
        done = span.end
    return "".join(parts) + _harmless(line.text[done:])


def _styled(text: str, style: str) -> str:
    return f"\x1b[{style}m{_harmless(text)}\x1b[0m"


def _harmless(text: str) -> str:
    """Controls are spelt as in JSON."""
    if text.isprintable():
        return text
    return _CONTROLS.sub(lambda control: json.dumps(control[0])[1:-1], text)
