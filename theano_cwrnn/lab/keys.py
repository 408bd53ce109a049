"""Keys for a plan with two dimensions, such as corpora and models."""

from collections.abc import Mapping
from typing import NamedTuple, TypeVar

Value = TypeVar("Value")


class Key(NamedTuple):
    """A row's group, such as a corpus, and its name there. Files have it as "group: name"."""

    group: str
    name: str

    def __str__(self) -> str:
        return f"{self.group}: {self.name}"

    @classmethod
    def from_text(cls, text: str) -> "Key":
        group, _, name = text.rpartition(": ")
        return cls(group, name)


def by_group(rows: Mapping[Key, Value]) -> dict[str, dict[str, Value]]:
    """Each group's rows, by name."""
    groups: dict[str, dict[str, Value]] = {}
    for (group, name), value in rows.items():
        groups.setdefault(group, {})[name] = value
    return groups
