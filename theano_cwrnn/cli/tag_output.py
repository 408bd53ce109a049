"""The ways in which ``cwrnn tag`` shows a line."""

from collections.abc import Callable
from zlib import crc32

from theano_cwrnn.inference.answering import harmless
from theano_cwrnn.inference.tagged import Span, Tagged

_COLOURS = (31, 32, 33, 34, 35, 36)


def as_conll(line: Tagged) -> str:
    """A token and its label a line, then an empty one."""
    rows = [f"# intent = {harmless(line.intent)}\n"] if line.intent else []
    pairs = zip(line.tokens, line.labels, strict=True)
    return "".join(rows + [f"{harmless(token)}\t{harmless(label)}\n" for token, label in pairs])


def with_brackets(line: Tagged) -> str:
    """Such as ``to [Boston](city)``, and after a tab the intent."""
    text = _marked(line, lambda span: f"[{harmless(span.text)}]({harmless(span.slot)})")
    return f"{text}\t{harmless(line.intent)}" if line.intent else text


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
        parts += harmless(line.text[done : span.start]), mark(span)
        done = span.end
    return "".join(parts) + harmless(line.text[done:])


def _styled(text: str, style: str) -> str:
    return f"\x1b[{style}m{harmless(text)}\x1b[0m"
