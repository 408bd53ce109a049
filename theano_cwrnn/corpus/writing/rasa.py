"""Write Rasa's YAML, which holds texts and their spans by intent, lookups and synonyms."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import accumulate, groupby, zip_longest

import conlleval
from theano_cwrnn.corpus.reading.contents import Contents
from theano_cwrnn.corpus.sentence import Sentence
from theano_cwrnn.corpus.text_files import counted
from theano_cwrnn.corpus.tokens import is_unspaced
from theano_cwrnn.errors import UserError

NO_INTENT = "inform"  # Rasa's custom for a message that only gives values


def for_rasa(source: Contents) -> Contents:
    """The sentences as Rasa will have them, with a remark on each thing that changes."""
    if source.divided:
        raise UserError(
            f"Rasa's YAML holds one split, and this has {', '.join(source.splits)}. Write each to "
            "its own file with --split."
        )
    remarks, by_intent = [], defaultdict(list)
    if bare := sum(not sentence.intent for sentence in source.sentences):
        remarks.append(f"{counted(bare, 'sentence')} had no intent, and got {NO_INTENT!r}.")
    if any(sentence.turn or sentence.classes for sentence in source.sentences):
        remarks.append("Rasa's YAML has no dialogues or word classes, so those were left out.")
    for sentence in source.sentences:
        intent = sentence.intent or NO_INTENT
        by_intent[intent].append(replace(sentence, intent=intent, turn=None, classes=None))
    grouped = tuple(sentence for each in by_intent.values() for sentence in each)
    return Contents("rasa", {"train": grouped}, tuple(remarks), values=source.values)


def as_rasa(source: Contents) -> str:
    known, lines = source.values, ['version: "3.1"', "nlu:"]
    for intent, sentences in groupby(source.sentences, lambda sentence: sentence.intent):
        lines += _block("intent", intent, ("".join(_marked(s)) for s in sentences))
    for name, values in known.lists.items():
        lines += _block("lookup", name, map(_on_one_line, values))
    for value, texts in known.shared_synonyms.items():
        lines += _block("synonym", value, map(_on_one_line, texts))
    return "\n".join(lines) + "\n"


def _block(kind: str, name: str | None, examples: Iterable[str]) -> list[str]:
    import yaml  # slow to import

    heading = yaml.safe_dump([{kind: name}], allow_unicode=True)
    return [heading.rstrip(), "  examples: |", *(f"    - {example}" for example in examples)]


def _on_one_line(text: str) -> str:
    return " ".join(text.split())


def as_marked_text(sentence: Sentence) -> object:
    """What must read back as it was. Rasa's file does not say where the words part."""
    words = ["".join(word.split()) for word in sentence.words]
    starts = list(accumulate(map(len, words), initial=0))
    spans = [(s.type, starts[s.start], starts[s.end]) for s in conlleval.spans(sentence.labels)]
    return "".join(words), spans, sentence.intent


def _marked(sentence: Sentence) -> Iterator[str]:
    spans = conlleval.spans(sentence.labels)
    starts, valued = {span.start for span in spans}, zip_longest(spans, sentence.span_values)
    notes = {span.end - 1: _note(span.type, value) for span, value in valued}
    for place, word in enumerate(sentence.words):
        if place and place not in sentence.glued:
            yield "" if is_unspaced(sentence.words[place - 1][-1], word[0]) else " "
        yield "[" * (place in starts) + word
        if place in notes:
            yield f"]{notes[place]}"


def _note(slot: str, value: str | None) -> str:
    if value is None and not re.search(r"[:()]", slot):
        return f"({slot})"
    return json.dumps({"entity": slot} | ({"value": value} if value else {}), ensure_ascii=False)
