"""A tagger from ``model.onnx`` and ``tagger.json``."""

import json
import os
from base64 import b64decode, b64encode
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from theano_cwrnn.corpus.vocabulary import Vocabulary
from theano_cwrnn.inference.calibration import Calibration
from theano_cwrnn.inference.encoding import Encoded
from theano_cwrnn.inference.limits import check_lengths
from theano_cwrnn.inference.predictor import Predictor, Readout

NETWORK_FILE, TEXT_FILE = "model.onnx", "tagger.json"
_BYTES = "base64/"


class OnnxRuntime:
    """It has no threads of its own, so it is safe in a fork, and any of yours may call it."""

    def __init__(self, network: Path, most_words: int | None) -> None:
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(network, options, ["CPUExecutionProvider"])
        self.inputs = [each.name for each in self._session.get_inputs()]
        self.outputs = [each.name for each in self._session.get_outputs()]
        self._most_words = most_words

    def tag(self, sentences: Encoded) -> NDArray[np.int64]:
        return self.read(sentences).labels

    def read(self, sentences: Encoded) -> Readout:
        if self._most_words:
            check_lengths(sentences, self._most_words, "this model")
        outputs = [
            self.run({name: sentences.columns[name][start:end] for name in self.inputs})
            for start, end in sentences.spans.tolist()
            if end > start
        ]
        if not outputs:
            return Readout(np.zeros(0, np.int64), np.zeros(0))
        labels, confidences, *intents = zip(*outputs, strict=True)
        return Readout(np.concatenate(labels), np.concatenate(confidences), *map(np.array, intents))

    def run(self, inputs: dict[str, NDArray[Any]]) -> list[NDArray[Any]]:
        """On one sentence."""
        return list(self._session.run(None, inputs))


def load(folder: Path) -> Predictor:
    saved = json.loads((folder / TEXT_FILE).read_bytes(), object_hook=_with_bytes)
    calibration = saved["calibration"] and Calibration.from_dict(saved["calibration"])
    runtime = OnnxRuntime(folder / NETWORK_FILE, saved["most_words"])
    return Predictor(Vocabulary.from_dict(saved["vocabulary"]), runtime, calibration)


def as_function(method: Callable[..., Any], module: str) -> Callable[..., Any]:
    """One of that module, which a pool of processes can pickle by its name."""

    @wraps(method)
    def function(*arguments: Any, **options: Any) -> Any:
        return method(*arguments, **options)

    function.__module__, function.__qualname__ = module, method.__name__
    return function


def text_file(tagger: Predictor, most_words: int | None) -> str:
    """All that `load` needs beside the network, which has any pretrained table's rows."""
    vocabulary = tagger.vocabulary.to_dict()
    if "pretrained" in vocabulary:
        vocabulary["pretrained"]["content"] = b""
    calibration = tagger.calibration and tagger.calibration.to_dict()
    saved = {"vocabulary": vocabulary, "calibration": calibration, "most_words": most_words}
    return json.dumps(saved, default=lambda content: {_BYTES: b64encode(content).decode()})


def _with_bytes(value: dict[str, Any]) -> object:
    return b64decode(value[_BYTES]) if value.keys() == {_BYTES} else value
