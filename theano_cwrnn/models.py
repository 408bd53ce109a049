"""Every model, as a row. `network` assembles the layers that a row names."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Model:
    """Without ``clockwork`` the cell has one module, which makes it the vanilla network."""

    title: str
    cell: str = "elman"
    clockwork: bool = False
    bidirectional: bool = False
    deep: bool = False
    convolutional: bool = False
    dropconnect: bool = False
    dialog_aware: bool = False


MODELS = {
    "cwrnn": Model("CW-RNN", clockwork=True),
    "hybrid-cwrnn": Model("Hybrid CW-RNN", "hybrid", clockwork=True),
    "bi-cwrnn": Model("Bi-directional CW-RNN", clockwork=True, bidirectional=True),
    "deep-cwrnn": Model("Deep CW-RNN", clockwork=True, deep=True),
    "conv-cwrnn": Model("Convolutional CW-RNN", clockwork=True, convolutional=True),
    "dropconnect-cwrnn": Model("DropConnect CW-RNN", clockwork=True, dropconnect=True),
    "elman": Model("Elman RNN"),
    "jordan": Model("Jordan RNN", "jordan"),
    "hybrid": Model("Hybrid RNN", "hybrid"),
    "bi-rnn": Model("Bi-directional RNN", bidirectional=True),
    "lstm": Model("LSTM", "lstm"),
    "gru": Model("GRU", "gru"),
    "bi-lstm": Model("Bi-LSTM", "lstm", bidirectional=True),
    "bi-gru": Model("Bi-GRU", "gru", bidirectional=True),
    "dialog-bi-gru": Model("Dialog-aware Bi-GRU", "gru", bidirectional=True, dialog_aware=True),
    "dialog-bi-cwrnn": Model(
        "Dialog-aware bi-directional CW-RNN", clockwork=True, bidirectional=True, dialog_aware=True
    ),
}
DIALOG_MODELS = " or ".join(name for name, model in MODELS.items() if model.dialog_aware)
