"""The slides of Vukotić, Raymond and Gravier (2016): gated and dialog-aware RNNs."""
