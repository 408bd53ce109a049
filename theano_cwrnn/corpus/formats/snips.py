"""Read Snips's JSON: a data set of Snips NLU, or a file of its benchmark."""

from typing import Any

from theano_cwrnn.corpus.reading.collector import Collector
from theano_cwrnn.corpus.reading.data_file import DataFile
from theano_cwrnn.corpus.reading.json_values import json_values
from theano_cwrnn.corpus.reading.roles import splits_named, topic
from theano_cwrnn.corpus.reading.spans.phrases import add_phrase


def is_snips(file: DataFile) -> bool:
    firsts = (each for listed in _by_intent(file.first_object).values() for each in listed[:10])
    return any(isinstance(each, dict) and _has_parts(each) for each in firsts)


def _has_parts(utterance: dict[str, Any]) -> bool:
    match utterance:
        case {"text": _}:  # a record, whatever else it has
            return False
        case {"data": [{"text": _}, *_]}:
            return True
    return False


def read_snips(text: str, found: Collector) -> None:
    for dataset in json_values(text, found):
        if not (by_intent := _by_intent(dataset)):
            raise found.problem(
                'this is not a Snips data set. Give it "intents", each with its "utterances".'
            )
        are_splits = len(by_intent) > 1 and all(splits_named(n) and not topic(n) for n in by_intent)
        role = "split" if are_splits and "intents" not in dataset else "intent"
        utterances = ((name, each) for name, listed in by_intent.items() for each in listed)
        for name, utterance in found.numbered(utterances):
            add_phrase(_parts(utterance), _slot, found, **{role: name})
        if "intents" in dataset and isinstance(entities := dataset.get("entities"), dict):
            for name, entity in entities.items():
                if isinstance(entity, dict) and isinstance(entity.get("data"), list):
                    found.values.add_entity(name, entity["data"])


def _by_intent(dataset: Any) -> dict[str, list[Any]]:
    """The benchmark has only the intents' names, each with its utterances."""
    if not isinstance(dataset, dict):
        return {}
    if isinstance(intents := dataset.get("intents"), dict):
        dataset = {
            name: intent.get("utterances", []) if isinstance(intent, dict) else None
            for name, intent in intents.items()
        }
    return dataset if all(isinstance(listed, list) for listed in dataset.values()) else {}


def _parts(utterance: Any) -> Any:
    return utterance.get("data") if isinstance(utterance, dict) else utterance


def _slot(part: dict[str, Any]) -> Any:
    """An entity is a kind of value, which several slots may take."""
    return part.get("slot_name") or part.get("entity")
