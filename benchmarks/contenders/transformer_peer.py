"""A BERT-like model fine-tuned to label each word's first piece, with a softmax."""

import random
from collections.abc import Sequence
from typing import Any

import torch
from transformers import (
    AutoModelForTokenClassification,
    AutoTokenizer,
    get_linear_schedule_with_warmup,
)

from theano_cwrnn.corpus import Sentence

BATCH, BATCHES_SORTED, UNSCORED = 16, 4, -100

Words = Sequence[Sequence[str]]


class FineTuned:
    """AdamW on every weight, with a tenth of the steps to warm up and a linear fall."""

    def __init__(
        self, name: str, train: Sequence[Sentence], rate: float, epochs: int, seed: int
    ) -> None:
        torch.manual_seed(seed)
        self.labels = sorted({label for sentence in train for label in sentence.labels})
        self.tokenizer = AutoTokenizer.from_pretrained(name)
        self.model = AutoModelForTokenClassification.from_pretrained(
            name, num_labels=len(self.labels)
        ).train()
        rng = random.Random(seed)
        batches = [batch for _ in range(epochs) for batch in _batches(train, rng)]
        optimiser = torch.optim.AdamW(self.model.parameters(), rate, fused=True)
        schedule = get_linear_schedule_with_warmup(optimiser, len(batches) // 10, len(batches))
        for batch in batches:
            inputs, firsts = self.encode([sentence.words for sentence in batch])
            gold = torch.full_like(inputs["input_ids"], UNSCORED)
            for row, sentence in enumerate(batch):
                gold[row, firsts[row]] = torch.tensor(list(map(self.labels.index, sentence.labels)))
            self.model(**inputs, labels=gold).loss.backward()
            torch.nn.utils.clip_grad_norm_(self.model.parameters(), 1.0)
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()
        self.model.eval()

    def encode(self, sentences: Words) -> tuple[Any, list[list[int]]]:
        """The model's inputs, and the place of each word's first piece."""
        # A word of only control characters would have no piece.
        words = [[w if self.tokenizer.tokenize(w) else "?" for w in each] for each in sentences]
        inputs = self.tokenizer(words, is_split_into_words=True, padding=True, return_tensors="pt")
        owners = map(inputs.word_ids, range(len(words)))
        return inputs, [
            list(map(o.index, range(len(w)))) for o, w in zip(owners, words, strict=True)
        ]

    @torch.inference_mode()
    def predict(self, sentences: Words) -> list[list[str]]:
        predicted = []
        for start in range(0, len(sentences), BATCH):
            inputs, firsts = self.encode(sentences[start : start + BATCH])
            best = self.model(**inputs).logits.argmax(dim=-1).tolist()
            predicted += [
                [self.labels[row[i]] for i in own] for row, own in zip(best, firsts, strict=True)
            ]
        return predicted


def _batches(sentences: Sequence[Sentence], rng: random.Random) -> list[list[Sentence]]:
    """Of roughly equal lengths, which saves padding."""
    order, batches = rng.sample(list(sentences), len(sentences)), []
    for start in range(0, len(order), BATCH * BATCHES_SORTED):
        pool = sorted(order[start : start + BATCH * BATCHES_SORTED], key=lambda s: len(s.words))
        batches += [pool[i : i + BATCH] for i in range(0, len(pool), BATCH)]
    return rng.sample(batches, len(batches))
