"""Read Dialogflow's training phrases: from an exported agent, one of its files, or its API."""

import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from theano_cwrnn.corpus.reading.collector import Collector
from theano_cwrnn.corpus.reading.data_file import DataFile
from theano_cwrnn.corpus.reading.json_values import json_values
from theano_cwrnn.corpus.reading.spans.phrases import add_phrase
from theano_cwrnn.corpus.text_files import decode, listed, read_bytes

PHRASES = ("userSays", "trainingPhrases")  # in an intent
USERSAYS = re.compile(r"(.+)_usersays_[\w-]+\.json")  # a file of one intent's phrases alone


def is_dialogflow(file: DataFile) -> bool:
    first = file.first_object
    is_phrase = "data" in first and ("isTemplate" in first or USERSAYS.fullmatch(file.path.name))
    return bool(is_phrase) or any(map(_phrases_key, _unlisted(first)))


def is_agent(folder: Path) -> bool:
    """An unpacked export, or its folder of intents."""
    is_whole = (folder / "agent.json").is_file() and (folder / "intents").is_dir()
    return is_whole or any(folder.glob("*_usersays_*.json"))


def read_agent(folder: Path, found: Collector) -> None:
    """Its phrases and its entities' values. Its other files hold settings and responses."""
    intents = folder / "intents" if (folder / "intents").is_dir() else folder
    used = {intents}
    for found.path in sorted(intents.rglob("*.json")):
        text = _text(found.path, found)
        if USERSAYS.fullmatch(found.path.name) or any(f'"{key}"' in text for key in PHRASES):
            read_dialogflow(text, found)
            used |= {found.path, _settings_file(found.path), *found.path.parents}
    for found.path in sorted(folder.glob("entities/*_entries_*.json")):
        entries = json_values(_text(found.path, found), found)
        found.values.add_entity(found.path.name.rpartition("_entries_")[0], entries)
        used.add(found.path.parent)
    found.path = folder
    if unread := sorted({*folder.iterdir(), *intents.iterdir()} - used):
        found.remarks.append(
            f"{folder}: read a Dialogflow agent's training phrases, and passed over "
            f"{listed(unread, folder)}."
        )


def read_dialogflow(text: str, found: Collector) -> None:
    of_file = _intent_in_settings(found) or _intent_in_path(found.path)
    for value in chain.from_iterable(map(_unlisted, json_values(text, found))):
        if key := _phrases_key(value):
            intent = value.get("displayName") or value.get("name") or of_file
            for phrase in found.numbered(value[key]):
                _add(phrase, str(intent), found)
        else:
            _add(value, of_file, found)


def _text(path: Path, found: Collector) -> str:
    return decode(read_bytes(path), path, found.reading.encoding)


def _phrases_key(intent: Any) -> str | None:
    keys = PHRASES if isinstance(intent, dict) else ()
    return next((key for key in keys if isinstance(intent.get(key), list)), None)


def _unlisted(value: Any) -> Iterator[Any]:
    """The API lists intents in one object, and leaves out the phrases of any that has none."""
    match value:
        case {"intents": list(intents)}:
            return filter(_phrases_key, intents)
    return iter([value])


def _settings_file(path: Path) -> Path:
    """That of the intent whose phrases are in this file."""
    if path.parent.name == "trainingPhrases":
        return path.parent.with_name(f"{_intent_in_path(path)}.json")
    return path.with_name(f"{_intent_in_path(path)}.json")


def _intent_in_settings(found: Collector) -> str:
    """A file's name has "_" for some signs, and need not follow when its intent is renamed."""
    if not (path := _settings_file(found.path)).is_file():
        return ""
    match next(json_values(_text(path, found), Collector(path, found.reading)), None):
        case {"displayName": str(name)} | {"name": str(name)}:
            return name
    return ""


def _intent_in_path(path: Path) -> str:
    if path.parent.name == "trainingPhrases":  # as Dialogflow CX exports them
        return path.parent.parent.name
    return named[1] if (named := USERSAYS.fullmatch(path.name)) else ""


def _add(phrase: Any, intent: str, found: Collector) -> None:
    if not isinstance(phrase, dict):
        add_phrase(phrase, _slot, found, intent=intent)
    elif phrase.get("isTemplate") or phrase.get("type") == "TEMPLATE":
        found.pass_over("template", "with @entities in place of words")
    else:
        add_phrase(phrase.get("data", phrase.get("parts")), _slot, found, intent=intent)


def _slot(part: dict[str, Any]) -> Any:
    """The parameter's name, or failing that its entity's."""
    entity = str(part.get("meta") or part.get("entityType") or "").removeprefix("@")
    if entity == "sys.ignore":
        return ""
    return part.get("alias") or part.get("parameterId") or entity or None
