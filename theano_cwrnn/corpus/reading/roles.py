"""What a column or a field can hold, and the names that people give it."""

import re
from collections.abc import Sequence
from functools import lru_cache

from theano_cwrnn.errors import UserError

_NAMES = {
    "word": "word words token tokens form",
    "label": "label labels tag tags ner nertag nertags bio biotags iob iobtags slot slots "
    "slotlabel slotlabels slottags",
    "text": "text utterance utt query sentence content",
    "marked": "annotutt sentenceannotation answerannotation",  # in MASSIVE, SLURP and HWU64
    "spans": "spans entities annotations",
    "sentence": "sentence sentenceid sentenceno sentencenumber sentenceidx sent sentid utteranceid",
    "document": "document documentid doc docid",
    "intent": "intent intentlabel cats",
    "class": "class classes wordclass",
    "dialogue": "dialogue dialogueid dialog dialogid conversationid",
    "turn": "turn turnid",
    "prompt": "prompt",
    "split": "split partition",
    "glued": "glued",
    "span_values": "spanvalues",
}
ROLES = {role: names.split() for role, names in _NAMES.items()}
_LAST_RESORTS = {"utt", "cats"}  # which yield to a plainer name
TOOLS_NAMES = {"partition", "cats", "glued"}  # which other files may use for something else

_SPLITS = {
    "train": r"train(ing)?",
    "valid": r"dev(el(opment)?)?|valid(ation)?|(?<![a-z])val|testa",
    "test": r"(?<!la)(?<!con|pro|fas|hot)(?<!grea|shor)test(ing|b|s)?",
}
SPLITS = tuple(_SPLITS)


def named(role: str, names: Sequence[str]) -> list[int]:
    """The positions of the names that usually mean this role, whatever their case or spacing."""
    plain = [re.sub(r"[\W_]", "", name.lower()) for name in names]
    places = [place for place, name in enumerate(plain) if name in ROLES[role]]
    return sorted(places, key=lambda place: plain[place] in _LAST_RESORTS)


def is_namesake(name: str, value: object) -> bool:
    """Whether a field has one of `TOOLS_NAMES`, but not what the tool puts there."""
    match name.lower(), value:
        case "partition", _:
            return not (splits_named(str(value)) or held_out(str(value)))
        case "cats", dict(scores):
            return not all(isinstance(score, int | float) for score in scores.values())
        case "cats", _:
            return not isinstance(value, list | str)
        case "glued", _:
            return not isinstance(value, list)
    return False


@lru_cache
def splits_named(name: str) -> list[str]:
    """The splits that a name such as ``wnut17train.conll`` or ``dev`` speaks of."""
    words = re.sub(r"(?=[A-Z][a-z])", " ", name).lower()
    return [s for s in SPLITS if re.search(f"({_SPLITS[s]})(data)?(sets?)?(?![a-z])", words)]


def held_out(name: str) -> bool:
    """Whether a name may mean data that is kept from training. ``train_dev`` does not."""
    splits = splits_named(name)
    unsure = re.search(r"h[eo]ld[\W_]?out|(?<![a-z])eval(uation)?(?![a-z])", name.lower())
    return "test" in splits or ("train" not in splits and bool(splits or unsure))


def split_by_name(name: str, owner: object) -> str:
    """The split of a file or a sheet that is read beside others."""
    if not held_out(name):
        return "train"
    if len(splits := splits_named(name)) != 1:
        raise UserError(
            f"By its name, {owner} may be test or validation data, but would be trained on. Call "
            "it train, dev or test."
        )
    return splits[0]


def topic(name: str) -> str:
    """What a file's name says besides its split: "book" for ``book_train.yml``."""
    stem = re.sub(r"\.(?!(train|dev|val|test))\w+$", "", name.lower().removesuffix(".gz"))
    return re.sub(rf"{'|'.join(_SPLITS.values())}|data|set|nlu|[\W\d_]", "", stem)
