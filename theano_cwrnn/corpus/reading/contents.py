"""What a file or a folder holds."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain

from theano_cwrnn.corpus.reading.bad_records import BadRecord, NothingReadError, refusal
from theano_cwrnn.corpus.reading.options import Reading
from theano_cwrnn.corpus.reading.roles import SPLITS
from theano_cwrnn.corpus.sentence import Sentence
from theano_cwrnn.corpus.splits import Split
from theano_cwrnn.corpus.text_files import counted
from theano_cwrnn.corpus.values.known import KnownValues
from theano_cwrnn.corpus.vocabulary import Vocabulary


@dataclass(frozen=True)
class Contents:
    """Sentences by the name of their split. Those that name none count as ``train``."""

    format: str
    splits: dict[str, Split]
    remarks: tuple[str, ...] = ()  # what was passed over or mended in reading
    vocabulary: Vocabulary | None = None
    bad_records: tuple[BadRecord, ...] = ()
    values: KnownValues = field(default_factory=KnownValues)

    @classmethod
    def joined(cls, parts: Collection["Contents"], splits: dict[str, Split]) -> "Contents":
        """These splits, with all that was said of the parts that they came from."""
        return cls(
            ", ".join(dict.fromkeys(part.format for part in parts)),
            {name: sentences for name, sentences in splits.items() if sentences},
            tuple(remark for part in parts for remark in part.remarks),
            bad_records=tuple(bad for part in parts for bad in part.bad_records),
            values=KnownValues.joined(part.values for part in parts),
        )

    @classmethod
    def merged(cls, parts: Mapping[str, "Contents"], defaults: Mapping[str, str]) -> "Contents":
        """Named parts as one. `defaults` has the split of each, for when its records name none."""
        splits: dict[str, list[Sentence]] = {split: [] for split in SPLITS}
        for name, part in parts.items():
            for split, sentences in part.splits.items():
                split = split if part.names_splits else defaults[name]
                splits[split] += (sentence.apart(name) for sentence in sentences)
        return cls.joined(parts.values(), {split: tuple(each) for split, each in splits.items()})

    @property
    def sentences(self) -> Split:
        return tuple(chain.from_iterable(self.splits.values()))

    @property
    def divided(self) -> bool:
        """Whether it has splits of its own."""
        return len(self.splits) > 1

    @property
    def names_splits(self) -> bool:
        """Whether any of its records say that they are not for training."""
        return bool(self.splits.keys() - {"train"})

    def as_held_out(self, name: object) -> "Contents":
        """Without what training would learn from. A span's own value only renames an answer."""
        kept = KnownValues({}, {slot: own for slot, own in self.values.synonyms.items() if slot})
        if kept == self.values or not self.splits:
            return self
        remark = f"The lists and synonyms of {name} were left out, as it is not training data."
        return replace(self, values=kept, remarks=(*self.remarks, remark))

    def remarking(self, *remarks: str) -> "Contents":
        return replace(self, remarks=(*remarks, *self.remarks))

    def accepted(self, reading: Reading) -> "Contents":
        """Bad records are refused, unless the user has asked to skip them."""
        if not (bad := self.bad_records):
            return self
        if not self.splits:
            raise NothingReadError(bad)
        if reading.bad_records == "refuse":
            raise refusal(bad)
        return self.remarking(f"Passed over {counted(len(bad), 'bad record')}.")


def require_each_split(parts: Mapping[str, Contents], splits: Mapping[str, str]) -> None:
    """Were one left with no good record, another would stand in for it."""
    filled = {splits[name] for name, part in parts.items() if part.splits}
    if bad := [b for name in parts if splits[name] not in filled for b in parts[name].bad_records]:
        raise NothingReadError(bad)
