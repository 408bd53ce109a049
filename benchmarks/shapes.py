"""The models that the peers implement too, as the switches of their own forward pass."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Shape:
    cell: str = "elman"
    clockwork: bool = False
    bidirectional: bool = False
    deep: bool = False
    convolutional: bool = False
    dropconnect: bool = False
    dialog_aware: bool = False


SHAPES = {
    "cwrnn": Shape(clockwork=True),
    "hybrid-cwrnn": Shape("hybrid", clockwork=True),
    "bi-cwrnn": Shape(clockwork=True, bidirectional=True),
    "deep-cwrnn": Shape(clockwork=True, deep=True),
    "conv-cwrnn": Shape(clockwork=True, convolutional=True),
    "dropconnect-cwrnn": Shape(clockwork=True, dropconnect=True),
    "elman": Shape(),
    "jordan": Shape("jordan"),
    "hybrid": Shape("hybrid"),
    "bi-rnn": Shape(bidirectional=True),
    "lstm": Shape("lstm"),
    "gru": Shape("gru"),
    "bi-lstm": Shape("lstm", bidirectional=True),
    "bi-gru": Shape("gru", bidirectional=True),
    "dialog-bi-gru": Shape("gru", bidirectional=True, dialog_aware=True),
    "dialog-bi-cwrnn": Shape(clockwork=True, bidirectional=True, dialog_aware=True),
}
