"""Tagging with ``--pretrained`` beside the fine-tuned transformer in ONNX Runtime, on one core.

Both go from words to labels. Weights do not change either's time, so both train for one epoch.
"""

import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import onnxruntime
import torch
from onnxruntime.quantization import quantize_dynamic

from benchmarks.contenders.transformer_peer import FineTuned, Words
from benchmarks.few_examples import RESULTS
from theano_cwrnn import Settings, Tagger, load_corpus
from theano_cwrnn.files import write_json
from theano_cwrnn.studies.few_examples import samples
from theano_cwrnn.studies.few_examples.tables import SPEED_FILE

ROUNDS, BATCH, LONE_SENTENCES = 3, 32, 200
INPUTS = ("input_ids", "attention_mask")

Predict = Callable[[Words], object]


def main() -> None:
    corpus = load_corpus("snips")
    sample, sentences = samples.sample(corpus, 2000, 0), [s.words for s in corpus.valid]
    ours = Tagger.train(sample, Settings(epochs=1, refit=True), pretrained=samples.MINILM)
    peer = FineTuned(samples.MINILM, sample.valid, 3e-4, 1, 0)
    with TemporaryDirectory() as folder:
        whole, small = Path(folder, "float32.onnx"), Path(folder, "int8.onnx")
        _export(peer, whole)
        quantize_dynamic(whole, small)
        peers = {"MiniLM": _in_onnx(peer, whole), "MiniLM, int8": _in_onnx(peer, small)}

    def afresh() -> Predict:
        """A tagger remembers the words that it has met, which a later round must not profit by."""
        vocabulary = type(ours.vocabulary).from_dict(ours.vocabulary.to_dict())
        (tagger := Tagger(ours.settings, vocabulary, ours.weights)).predict([["ready"]])
        return tagger.predict

    works = {"700 sentences at once": [sentences]}
    works["One sentence at a time"] = [[words] for words in sentences[:LONE_SENTENCES]]
    found = {}
    for work, calls in works.items():
        rounds = [
            {n: _time(p, calls) for n, p in ({"Ours": afresh()} | peers).items()}
            for _ in range(ROUNDS)
        ]
        found[work] = {name: min(each[name] for each in rounds) for name in rounds[0]}
        print(work, found[work])
    write_json(RESULTS.folder / SPEED_FILE, found)


def _export(peer: FineTuned, path: Path) -> None:
    inputs, _ = peer.encode([["play", "a", "song"], ["hello"]])
    axes = {name: {0: "sentences", 1: "pieces"} for name in (*INPUTS, "logits")}
    torch.onnx.export(
        peer.model,
        (),
        path,
        kwargs={name: inputs[name] for name in INPUTS},
        input_names=list(INPUTS),
        output_names=["logits"],
        dynamic_axes=axes,
        dynamo=False,
    )


def _in_onnx(peer: FineTuned, path: Path) -> Predict:
    """Batches of like lengths, so that little is padding."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(path, options)

    def predict(sentences: Words) -> list[list[str]]:
        ordered, labels = sorted(map(list, sentences), key=len), []
        for start in range(0, len(ordered), BATCH):
            batch = ordered[start : start + BATCH]
            inputs = peer.tokenizer(
                batch, is_split_into_words=True, padding=True, return_tensors="np"
            )
            best = session.run(None, {name: inputs[name] for name in INPUTS})[0].argmax(axis=-1)
            labels += [[peer.labels[label] for label in row] for row in best.tolist()]
        return labels

    return predict


def _time(predict: Predict, calls: list[Words]) -> float:
    """Microseconds of the processor for a sentence."""
    began = time.process_time()
    for sentences in calls:
        predict(sentences)
    return round(1e6 * (time.process_time() - began) / sum(map(len, calls)), 1)


if __name__ == "__main__":
    main()
