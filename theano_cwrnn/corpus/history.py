"""Dialog awareness (Vukotić et al., 2016): a bit for each class that has been mentioned so far."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from theano_cwrnn.corpus.sentence import Sentence, Turn
from theano_cwrnn.corpus.word_classes import WordClasses

MOST_CUES = 200


@dataclass(frozen=True)
class History:
    """The user's bits, then the system's, then one for each cue word in the latest prompt."""

    classes: WordClasses
    hears_system: bool = False
    cues: Sequence[str] = ()

    @classmethod
    def fit(cls, classes: WordClasses, kind: str, train: Sequence[Sentence]) -> "History":
        """``kind`` is the setting called history. The cues are the prompts' commonest words."""
        prompts = (sentence.turn.prompt for sentence in train if sentence.turn)
        counts = Counter(word.lower() for prompt in prompts for word in prompt)
        cues = [word for word, _ in counts.most_common(MOST_CUES if kind == "question" else 0)]
        return cls(classes, kind != "user", cues)

    @property
    def size(self) -> int:
        return max(self._first_cue + len(self.cues), 1)

    def bits(
        self, sentences: Sequence[Sequence[str]], turns: Sequence[Turn | None]
    ) -> NDArray[np.float32]:
        """A row for each word, which nothing after that word or outside its dialogue affects."""
        starts = [0, *accumulate(map(len, sentences))]
        rows = np.zeros((starts[-1], self.size), np.float32)
        heard: dict[str | int, NDArray[np.float32]] = {}
        in_order = sorted(enumerate(turns), key=lambda pair: pair[1].number if pair[1] else 0)
        for i, turn in in_order:
            known = heard.setdefault(turn.dialogue if turn else i, np.zeros(self.size, np.float32))
            if turn and self.hears_system:
                self._hear_prompt(turn.prompt, known)
            own = rows[starts[i] : starts[i + 1]]
            own[:] = known
            for place, number in self.classes.mentions(sentences[i]):
                own[place, number] = known[number] = 1
            np.maximum.accumulate(own, out=own)
        return rows

    def _hear_prompt(self, prompt: Sequence[str], known: NDArray[np.float32]) -> None:
        for _, number in self.classes.mentions(prompt):
            known[len(self.classes.phrases) + number] = 1
        said = {word.lower() for word in prompt}
        known[self._first_cue :][: len(self.cues)] = [cue in said for cue in self.cues]

    @cached_property
    def _first_cue(self) -> int:
        return len(self.classes.phrases) * (1 + self.hears_system)
