"""Read records: tokens with labels, or text with spans, with marks in it, or with only an intent.

A record is a JSON object, or a row of a table that has a sentence a row.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from theano_cwrnn.corpus.reading.bad_records import BadRecordError
from theano_cwrnn.corpus.reading.collector import AS_INTENT, Collector, paired_words
from theano_cwrnn.corpus.reading.fields import Record, with_roles
from theano_cwrnn.corpus.reading.spans.inline import add_marked
from theano_cwrnn.corpus.reading.spans.labelling import add_spans
from theano_cwrnn.corpus.reading.spans.marks import MarkedText, MarkReader
from theano_cwrnn.corpus.reading.unread_slots import unread_slots
from theano_cwrnn.corpus.text_files import excerpt
from theano_cwrnn.corpus.tokens import tokenise
from theano_cwrnn.errors import UserError

Records = Callable[[Collector], Iterable[Record]]  # goes through a file, saying where it is
SHAPE = (
    'Give "tokens" and "labels", or "text" and "spans". Name other fields with --columns, as in '
    "word=pieces,label=marks or text=body,spans=marks."
)
_CONTENT = {"word", "text", "label", "spans", "marked"}


def collect_records(records: Records, found: Collector) -> None:
    """A text with no field for spans has none, if another text has the field or has an intent."""
    reader = MarkReader(found, partial(_marked_texts, records))
    unlabelled = bare_tokens = hidden = None
    labelled = has_intents = False
    for record, fields in with_roles(records(found), found):
        try:
            if "spans" in fields or "label" in fields or "marked" in fields:
                labelled = True
            else:
                unlabelled = unlabelled or f"{found.place}: no record has labels or spans"
                hidden = None if labelled else hidden or unread_slots(record.items(), found)
                has_intents = has_intents or "intent" in fields
                if "intent" in fields and (words := _bare_tokens(fields, found)):
                    fields["label"] = ["O"] * len(words)
                    bare_tokens = bare_tokens or found.place
            _add(fields, reader, found)
        except BadRecordError as error:
            found.reject(error)
    if labelled and bare_tokens:
        raise UserError(f"{bare_tokens}: this record has no labels, though others have. {SHAPE}")
    if hidden and not labelled:
        raise hidden
    if unlabelled and not labelled and not has_intents:
        raise UserError(f"{unlabelled}, or an intent. {SHAPE}")


def _marked_texts(records: Records, found: Collector) -> Iterator[MarkedText]:
    for _, fields in with_roles(records(found), found):
        marks = fields.get("spans", fields.get("label"))
        if isinstance(fields.get("text"), str) and isinstance(marks, list):
            yield fields["text"], marks


def _bare_tokens(fields: Record, found: Collector) -> list[str]:
    """The words of a record that has no raw text."""
    if isinstance(fields.get("text"), str):
        return []
    words = fields.get("word", fields.get("text", []))
    return words.split() if isinstance(words, str) else _strings(words, "tokens", found)


def _add(fields: Record, reader: MarkReader, found: Collector) -> None:
    extras = {} if fields.keys() <= _CONTENT else _extras(fields, found)
    words, text, labels = fields.get("word"), fields.get("text"), fields.get("label")
    if isinstance(text, list) and words is None:
        words, text = text, None
    if isinstance(text, str) and "spans" in fields and (words is None or not labels):
        labels = None
    # The same names serve for a label to each word and for a list of spans.
    if isinstance(labels, list):
        one_each = not isinstance(labels[0], (list, dict)) if labels else words is not None
    else:
        one_each = isinstance(labels, str)
    if "marked" in fields and not (one_each and words is not None):
        (marked,) = _strings([fields["marked"]], "marked text", found)
        if text and not marked.strip():
            raise found.bad("the marked text is empty. Fill it in, or remove the record.")
        add_marked(marked, found, **extras)
    elif one_each and (words is not None or text is not None):
        labels = labels.split() if isinstance(labels, str) else _strings(labels, "labels", found)
        typed = text if words is None else words
        if isinstance(typed, str):
            typed = paired_words(typed, len(labels))
        words = _strings(typed, "tokens", found)
        if isinstance(values := fields.get("span_values"), list):
            extras["span_values"] = values
        found.add(words, labels, glued=_glued(fields.get("glued", []), words, found), **extras)
    elif isinstance(text, str):
        if "spans" not in fields and isinstance(labels, int):
            raise found.bad(f"the label is {labels}, and not a list of labels or spans.{AS_INTENT}")
        marks = fields.get("spans", labels or [])
        if not isinstance(marks, list):
            raise found.bad(f"the spans are {excerpt(marks)}. Give a list of them.")
        spans, values = reader.read(text, marks)
        add_spans(text, spans, found, span_values=values, **extras)
    else:
        raise found.bad(f"this record has no words with labels. {SHAPE}")


def _extras(fields: Record, found: Collector) -> Record:
    extras: Record = {}
    for role in ("intent", "dialogue", "turn", "split"):
        if (value := fields.get(role)) is not None:
            if role == "intent" and isinstance(value, (list, dict)):
                value = _one_intent(value, found)
            extras[role] = value if type(value) is str else _strings([value], role, found)[0]
    if isinstance(classes := fields.get("class"), list):
        extras["classes"] = _strings(classes, "classes", found)
    if prompt := "dialogue" in fields and fields.get("prompt"):
        typed = tokenise(prompt).words if isinstance(prompt, str) else prompt
        extras["prompt"] = _strings(typed, "prompt", found)
    return extras


def _one_intent(intents: list[Any] | Record, found: Collector) -> str:
    """Tools list a text's categories or choices, and spaCy gives each a score from 0 to 1."""
    if isinstance(intents, dict) and isinstance(intents.get("choices"), list):
        intents = intents["choices"]
    if isinstance(intents, dict):
        if not all(isinstance(score, int | float) for score in intents.values()):
            raise found.bad(f"the intent should be text, not {excerpt(intents)}. Give its name.")
        intents = [name for name, score in intents.items() if score > 0.5]
    if len(names := sorted(set(_strings(intents, "intents", found)))) > 1:
        found.mend("joined several intents into one, as in a#b")
    return "#".join(names)


def _glued(places: Any, words: list[str], found: Collector) -> tuple[int, ...]:
    if not isinstance(places, list) or any(
        type(place) is not int or not 0 < place < len(words) for place in places
    ):
        raise found.bad(f'"glued" is {excerpt(places)}. List places of tokens, or remove it.')
    return tuple(places)


def _strings(values: Any, kind: str, found: Collector) -> list[str]:
    if not isinstance(values, (list, tuple)):
        raise found.bad(f"the {kind} should be a list, not {excerpt(values)}.")
    if (types := set(map(type, values))) <= {str}:
        return list(values)
    if not types <= {str, int, float, type(None)}:
        raise found.bad(f"the {kind} should be text, not {excerpt(values)}. {SHAPE}")
    return ["" if value is None else str(value) for value in values]
