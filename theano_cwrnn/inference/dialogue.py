"""Tagging a dialogue as it happens."""

from collections.abc import Callable, Iterable, Sequence

from theano_cwrnn.corpus.history import History
from theano_cwrnn.corpus.sentence import Turn
from theano_cwrnn.corpus.tokens import tokenise
from theano_cwrnn.inference.tagged import Tagged
from theano_cwrnn.inference.tokenising import Splitter

TagTurns = Callable[[Sequence[str], Sequence[Turn] | None], list[Tagged]]


class Dialogue:
    """Use `Tagger.dialogue`.

    History is a bit for each class of words, so only a turn that brings a new class is kept.
    """

    def __init__(self, tag: TagTurns, splitter: Splitter, history: History | None) -> None:
        self._tag, self._splitter, self._history = tag, splitter, history
        self._kept: list[tuple[str, Turn]] = []
        self._heard: set[tuple[str, int]] = set()

    def tag(self, text: str, prompt: str = "") -> Tagged:
        """The user's next turn. ``prompt`` is what the system said just before it."""
        return self.tag_turns([(text, prompt)])[0]

    def tag_turns(self, turns: Iterable[tuple[str, str]]) -> list[Tagged]:
        """The next few turns at once, each as its text and its prompt."""
        if self._history is None:
            return self._tag([text for text, _ in turns], None)
        earlier, first = self._kept, self._kept[-1][1].number + 1 if self._kept else 0
        new = [
            (text, Turn("", number, tokenise(prompt).words))
            for number, (text, prompt) in enumerate(turns, first)
        ]
        tagged = self._tag([text for text, _ in earlier + new], [turn for _, turn in earlier + new])
        self._kept = earlier + [turn for turn in new if self._brings_news(self._history, *turn)]
        return tagged[len(earlier) :]

    def _brings_news(self, history: History, text: str, turn: Turn) -> bool:
        said = {
            "user": self._splitter.words(text),
            "system": turn.prompt if history.hears_system else (),
        }
        before = len(self._heard)
        for speaker, words in said.items():
            self._heard |= {(speaker, number) for _, number in history.classes.mentions(words)}
        return len(self._heard) > before
