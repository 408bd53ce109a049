"""Which files under a folder are data, and the split that each belongs to."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from theano_cwrnn.corpus.formats.dialogflow import is_agent
from theano_cwrnn.corpus.formats.seq import parallel_files
from theano_cwrnn.corpus.formats.unread import is_converted_brat, unread_format
from theano_cwrnn.corpus.reading.roles import SPLITS, held_out, split_by_name, splits_named, topic
from theano_cwrnn.corpus.text_files import decode, listed, read_bytes
from theano_cwrnn.errors import UserError

NOT_DATA = re.compile(
    r"[._~]|readme|licen[cs]e(-[\w.]+|\.txt)?$|(schema|dataset_infos?)\.json$|.*\.(md|rst|py|sh|ipynb|conf)$",
    re.IGNORECASE,
)
YAML = (".yml", ".yaml")
INTENT = re.compile(r"""\bintent["']? *: *["']?([^\s"',]+)""")
RASA_KEY = re.compile(r"""\b(intent|lookup|synonym|examples)["']? *:""", re.IGNORECASE)
SHARD = re.compile(r"-\d{5}-of-\d{5}.*")  # as Hugging Face names the parts of a split

Files = list[Path]


def files_by_split(folder: Path, encoding: str) -> tuple[dict[str, Files], Files, list[str]]:
    """The files of sentences, those of only lists and synonyms, and remarks that name the rest."""
    others: Files = []
    files = list(_data_files(folder, encoding, others, set()))
    of_values = [file for file in files if _has_only_values(file, encoding)]
    files = [file for file in files if file not in of_values]
    splits, remarks = _sorted_by_name(folder, files, others, encoding)
    shared = len(Path(os.path.commonpath([f for fs in splits.values() for f in fs])).parts)
    training = splits.get("train", [])
    leaks = [
        file
        for file in training
        if any(
            held_out(name) and not _is_topic(name, file, encoding) for name in file.parts[shared:]
        )
    ]
    # A folder of nothing but test files has no training data for them to leak into.
    if leaks and (len(splits) > 1 or leaks != training):
        raise UserError(
            f"{folder}: by its name, {listed(leaks, folder)} may be test or validation data, but "
            "would be trained on. Put the files in folders called train, dev and test, or rename "
            "what is training data."
        )
    return splits, of_values, remarks


def split_of_path(name: str, path: Path, encoding: str) -> str:
    """The split of one of several paths, from what its name adds to those of the others."""
    held = [
        part for part in name.split("/") if held_out(part) and not _is_topic(part, path, encoding)
    ]
    return split_by_name(held[0], path) if held else "train"


def _sorted_by_name(
    folder: Path, files: Files, others: Files, encoding: str
) -> tuple[dict[str, Files], list[str]]:
    notes = (file for file in others if file.suffix == ".md" and file.is_file())
    unread = {file: why for file in notes if (why := unread_format(read_bytes(file), file))}
    remarks = list(unread.values())
    if others := [file for file in others if file not in unread]:
        remarks.insert(0, f"{folder}: passed over {listed(others, folder)}, as not data.")
    if not files:
        raise not_one_corpus(folder, *remarks)
    for depth in range(1, max(len(file.relative_to(folder).parts) for file in files) + 1):
        entries = defaultdict[Path, Files](list)
        for file in files:
            parts = (SHARD.sub("", part) for part in file.relative_to(folder).parts[:depth])
            entries[folder.joinpath(*parts)].append(file)
        if not (chosen := _named_splits(folder, entries, encoding, top=depth == 1)):
            continue
        splits = {split: entries[entry] for split, entry in chosen.items()}
        rest = [entry for entry in entries if entry not in chosen.values()]
        if rest and chosen.keys() in ({"valid"}, {"test"}):
            splits = {"train": [file for entry in rest for file in entries[entry]], **splits}
            remarks.append(f"{folder}: {listed(rest, folder)} named no split, so is training data.")
        elif rest and depth > 1:
            raise not_one_corpus(folder)
        elif rest:
            remarks.append(f"{folder}: {listed(rest, folder)} named no split, and went unread.")
        return splits, remarks
    shared = len(Path(os.path.commonpath(files)).parts)
    if topics := [file for file in files if any(map(splits_named, file.parts[shared:]))]:
        remarks.append(
            f"{folder}: the name of {listed(topics, folder)} was taken for a topic, so all files "
            "were read as one. For splits, call them train, dev and test."
        )
    return {"train": files}, remarks


def not_one_corpus(folder: Path, *remarks: str) -> UserError:
    advice = (
        f"{folder} is not one corpus. Give the files themselves, or a folder whose files or "
        "folders are named train, dev or valid, and test."
    )
    return UserError(" ".join([advice, *remarks]))


def _data_files(folder: Path, encoding: str, others: Files, seen: set[Path]) -> Iterator[Path]:
    """Adds the rest to `others`. Parallel files go by the first, and an agent by its folder."""
    seen.add(folder.resolve())  # A link may lead back.
    if is_agent(folder):
        yield folder
        return
    try:
        entries = sorted(folder.iterdir())
    except OSError as error:
        raise UserError(f"Cannot read {folder}: {error.strerror}.") from None
    names = {entry.name for entry in entries}
    # Beside its data, a Rasa project has settings, code and trained models.
    is_project = {"config.yml", "data"} <= names and bool({"domain.yml", "domain"} & names)
    if parallel := parallel_files(folder):
        yield parallel[0]
    for entry in entries:
        if entry in parallel or (entry.is_file() and entry in parallel_files(entry)[1:]):
            continue
        if parallel or NOT_DATA.match(entry.name) or (is_project and entry.name != "data"):
            others.append(entry)
        elif entry.is_dir() and entry.resolve() not in seen:
            yield from _data_files(entry, encoding, others, seen)
        elif entry.is_file() and not (
            is_converted_brat(entry) or _is_yaml_with_no_examples(entry, encoding)
        ):
            yield entry
        else:
            others.append(entry)


def _is_yaml_with_no_examples(file: Path, encoding: str) -> bool:
    """Such as Rasa's rules, stories and domain."""
    keys = _yaml_keys(file, encoding)
    return file.suffix.lower() in YAML and not ("examples" in keys and len(keys) > 1)


def _has_only_values(file: Path, encoding: str) -> bool:
    return file.suffix.lower() in YAML and "intent" not in _yaml_keys(file, encoding)


def _yaml_keys(file: Path, encoding: str) -> set[str]:
    text = decode(read_bytes(file), file, encoding) if file.suffix.lower() in YAML else ""
    return set(map(str.lower, RASA_KEY.findall(text)))


def _intents(files: Files, encoding: str) -> set[str]:
    """Those of Rasa's files, found without parsing them."""
    texts = (decode(read_bytes(f), f, encoding) for f in files if f.suffix.lower() in YAML)
    return {intent for text in texts for intent in INTENT.findall(text)}


def _is_topic(name: str, file: Path, encoding: str) -> bool:
    """As ``test_drive.yml`` is, if it holds an intent such as ``book_test_drive``."""
    about = topic(name)
    return bool(about) and any(
        held_out(i) and about in topic(i) for i in _intents([file], encoding)
    )


def _named_splits(
    folder: Path, entries: dict[Path, Files], encoding: str, *, top: bool
) -> dict[str, Path]:
    """Nothing if the names are those of topics, as ``book_train.yml`` is beside ``greet.yml``."""
    named = {entry: found[0] for entry in entries if len(found := splits_named(entry.name)) == 1}
    by_topic = all(file.suffix.lower() in YAML for files in entries.values() for file in files)
    topics = {(topic(entry.name), split) for entry, split in named.items()}
    # A name that says more than its split is borne out by another split of the same name.
    sure = {name for name, _ in topics if not name or sum((name, s) in topics for s in SPLITS) > 1}
    all_named = len(named) == len(entries)
    if by_topic and all_named and len(set(named.values())) == len(named) > 1:
        # Splits have intents in common, and topics do not.
        by_topic = not set.intersection(*(_intents(files, encoding) for files in entries.values()))
    if by_topic or len(set(named.values())) < 2 or not (sure or all_named):
        kept = sure if all_named else {""}
        named = {entry: split for entry, split in named.items() if topic(entry.name) in kept}
    if len(entries) == 1 or (set(named.values()) == {"train"} and (by_topic or not top)):
        return {}
    chosen = {split: [entry for entry in named if named[entry] == split] for split in SPLITS}
    for split, rivals in chosen.items():
        if len(rivals) > 1:
            first, second = (entry.relative_to(folder) for entry in rivals[:2])
            raise UserError(
                f"{folder} has more than one {split} split: {first} and {second}. "
                "Keep one in the folder, or give the files themselves."
            )
    return {split: found[0] for split, found in chosen.items() if found}
