"""What a corpus holds, and what may be wrong with it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter
from typing import Any

from theano_cwrnn.corpus.reading.contents import Contents
from theano_cwrnn.corpus.schemes import detect_scheme, from_iob2, to_iob2
from theano_cwrnn.corpus.sentence import Sentence
from theano_cwrnn.corpus.splits import Split, repeating
from theano_cwrnn.corpus.text_files import counted, excerpt
from theano_cwrnn.corpus.values.matching import lists_for_slots

UNNAMED = "(unnamed)"  # the slot of a bare B or I


def survey(source: Contents) -> dict[str, Any]:
    """Plain values, for JSON. The counts are over all splits."""
    sentences = source.sentences
    scheme = detect_scheme(sentence.labels for sentence in sentences)
    slots = {name: _slots(split) for name, split in source.splits.items()}
    all_slots = sum(slots.values(), Counter[str]())
    counts = {name: _counts(split, slots[name]) for name, split in source.splits.items()}
    intents = _intents(sentences)
    return {
        "format": source.format,
        "scheme": scheme,
        **_counts(sentences, all_slots),
        "longest_sentence": max(len(sentence.words) for sentence in sentences),
        "splits": counts if source.divided else {},
        "slots": dict(all_slots.most_common()),
        "intents": dict(intents.most_common()),
        "lists": {name: len(values) for name, values in source.values.lists.items()},
        "synonyms": sum(map(len, source.values.synonyms.values())),
        "bad_records": [bad.message for bad in source.bad_records],
        "problems": [
            *source.remarks,
            *_sentence_problems(sentences, scheme),
            *_name_problems(all_slots, intents),
            *_split_problems(source, slots),
            *(str(each) for each in lists_for_slots(source.values, sentences) if not each.slots),
        ],
    }


def label_problems(sentences: Split) -> list[str]:
    """Those of the survey's problems that need no splits."""
    in_order = tuple(sorted(sentences, key=lambda s: (str(s.file), s.line or 0)))
    scheme = detect_scheme(sentence.labels for sentence in sentences)
    names = _name_problems(_slots(sentences), _intents(sentences))
    return [*_sentence_problems(in_order, scheme), *names]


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


def _intents(split: Split) -> Counter[str]:
    return Counter(sentence.intent for sentence in split if sentence.intent)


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
    # The same answer may well fill another slot after another question.
    lone = [sentence for sentence in sentences if not sentence.turn]
    if torn := _torn(lone, "labels"):
        yield _listed("The words of an earlier sentence with other labels", torn)
    if torn := _torn([sentence for sentence in lone if sentence.intent], "intent"):
        yield _listed("The words of an earlier sentence with another intent", torn)
    if 0 < len(bare := [s for s in sentences if not s.intent]) < len(sentences):
        yield _listed("No intent, though other sentences have one", bare)


def _torn(sentences: Sequence[Sentence], field: str) -> list[Sentence]:
    first: dict[tuple[str, ...], object] = {}
    values = zip(sentences, map(attrgetter(field), sentences), strict=True)
    return [s for s, value in values if first.setdefault(s.words, value) != value]


def _name_problems(slots: Counter[str], intents: Counter[str]) -> Iterator[str]:
    if not slots and not intents:
        yield "No word is in a slot, so there is nothing to learn or to score."
    for kind, names in (("Slots", slots), ("Intents", intents)):
        spellings = defaultdict(list)
        for name in names:
            spellings[name.casefold()].append(name)
        for alike in spellings.values():
            if len(alike) > 1:
                yield f"{kind} that differ only in case: {', '.join(alike)}."


def _split_problems(source: Contents, slots: dict[str, Counter[str]]) -> Iterator[str]:
    if not source.divided or "train" not in slots:
        return
    intents = {name: _intents(split) for name, split in source.splits.items()}
    for name, split in source.splits.items():
        for kind, names in (("Slots", slots), ("Intents", intents)):
            if unseen := ", ".join(sorted(names[name].keys() - names["train"].keys())):
                yield f"{kind} in {name} that train lacks, which count as missed: {unseen}."
        if name != "train" and (repeated := repeating(split, source.splits["train"])):
            yield _listed(f"In {name} and also in train", repeated)


def _listed(what: str, sentences: Sequence[Sentence]) -> str:
    first = sentences[0]
    place = f"{first.file}, line {first.line}" if first.line else excerpt(" ".join(first.words))
    count = "1 sentence," if len(sentences) == 1 else f"{len(sentences):,} sentences, the first"
    return f"{what}: {count} at {place}."
