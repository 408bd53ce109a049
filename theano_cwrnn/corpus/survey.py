"""What a corpus holds, and what may be wrong with it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from theano_cwrnn.corpus.schemes import detect_scheme, from_iob2, to_iob2
from theano_cwrnn.corpus.sentence import Sentence
from theano_cwrnn.corpus.source import Source
from theano_cwrnn.corpus.splits import Split, repeating
from theano_cwrnn.corpus.text import counted, excerpt

UNNAMED = "(unnamed)"  # the slot of a bare B or I


def survey(source: Source) -> dict[str, Any]:
    """Plain values, for JSON. The counts are over all splits."""
    sentences = source.sentences
    scheme = detect_scheme(sentence.labels for sentence in sentences)
    slots = {name: _slots(split) for name, split in source.splits.items()}
    all_slots = sum(slots.values(), Counter[str]())
    counts = {name: _counts(split, slots[name]) for name, split in source.splits.items()}
    intents = Counter(sentence.intent for sentence in sentences if sentence.intent)
    return {
        "format": source.format,
        "scheme": scheme,
        **_counts(sentences, all_slots),
        "longest_sentence": max(len(sentence.words) for sentence in sentences),
        "splits": counts if source.divided else {},
        "slots": dict(all_slots.most_common()),
        "intents": dict(intents.most_common()),
        "problems": [
            *source.remarks,
            *_sentence_problems(sentences, scheme),
            *_slot_problems(all_slots),
            *_split_problems(source, slots),
        ],
    }


def label_problems(sentences: Split) -> list[str]:
    """Those of the survey's problems that need no splits."""
    in_order = tuple(sorted(sentences, key=lambda s: (str(s.file), s.line or 0)))
    scheme = detect_scheme(sentence.labels for sentence in sentences)
    return [*_sentence_problems(in_order, scheme), *_slot_problems(_slots(sentences))]


def unseen_slots(split: Split, name: str, trained_labels: Iterable[str]) -> Iterator[str]:
    """A remark on the gold spans that no model with these labels can find, if there are any."""
    known = {label[2:] or UNNAMED for label in trained_labels if label != "O"}
    if unseen := {slot: n for slot, n in _slots(split).items() if slot not in known}:
        yield (
            f"Slots never seen in training, which count as missed: {', '.join(sorted(unseen))} "
            f"({counted(sum(unseen.values()), 'span')} in {name})."
        )


def _slots(split: Split) -> Counter[str]:
    labels = Counter(label for sentence in split for label in to_iob2(sentence.labels))
    return Counter({label[2:] or UNNAMED: n for label, n in labels.items() if label[0] == "B"})


def _counts(split: Split, slots: Counter[str]) -> dict[str, int]:
    return {
        "sentences": len(split),
        "tokens": sum(len(sentence.words) for sentence in split),
        "spans": slots.total(),
        "dialogues": len({sentence.turn.dialogue for sentence in split if sentence.turn}),
    }


def _sentence_problems(sentences: Split, scheme: str) -> Iterator[str]:
    if broken := [s for s in sentences if s.labels != from_iob2(s.labels, scheme)]:
        yield _listed(f"Labels that break {scheme}, read as conlleval reads them", broken)
    first: dict[tuple[object, ...], tuple[str, ...]] = {}
    # The same answer may well fill another slot after another question.
    lone = (sentence for sentence in sentences if not sentence.turn)
    if torn := [s for s in lone if first.setdefault(s.words, s.labels) != s.labels]:
        yield _listed("The words of an earlier sentence with other labels", torn)


def _slot_problems(slots: Counter[str]) -> Iterator[str]:
    if not slots:
        yield "No word is in a slot, so there is nothing to learn or to score."
    spellings = defaultdict(list)
    for slot in slots:
        spellings[slot.casefold()].append(slot)
    for names in spellings.values():
        if len(names) > 1:
            yield f"Slots that differ only in case: {', '.join(names)}."


def _split_problems(source: Source, slots: dict[str, Counter[str]]) -> Iterator[str]:
    if not source.divided or "train" not in slots:
        return
    for name, split in source.splits.items():
        if unseen := sorted(slots[name].keys() - slots["train"].keys()):
            yield f"Slots in {name} that train lacks, which count as missed: {', '.join(unseen)}."
        if name != "train" and (repeated := repeating(split, source.splits["train"])):
            yield _listed(f"In {name} and also in train", repeated)


def _listed(what: str, sentences: Sequence[Sentence]) -> str:
    first = sentences[0]
    place = f"{first.file}, line {first.line}" if first.line else excerpt(" ".join(first.words))
    count = "1 sentence," if len(sentences) == 1 else f"{len(sentences):,} sentences, the first"
    return f"{what}: {count} at {place}."
