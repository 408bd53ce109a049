"""The noise that a model learns to stand: fresh copies of some sentences in each epoch."""

import random
from collections.abc import Sequence

import numpy as np

from theano_cwrnn.corpus import Sentence, Vocabulary
from theano_cwrnn.corpus.noise.edits import Editor, Lexicon
from theano_cwrnn.corpus.noise.kinds import Noise
from theano_cwrnn.corpus.noise.languages import Language, language_of
from theano_cwrnn.corpus.noise.words import labelled, with_spans
from theano_cwrnn.inference.encoding import Encoded, encode_examples
from theano_cwrnn.settings import Settings

SLIPS, MARKERS, STRAYS = Noise("slips", 0.3), Noise("markers", 0.2), Noise("stray-words", 0.15)
# A sentence gets one of each list at most. Strays are few, as they cost names on clean text.
TYPED = (SLIPS, SLIPS, MARKERS, MARKERS, STRAYS)
HESITANT = (MARKERS, STRAYS, Noise("false-starts", 0.15), Noise("side-speech", 1))
PLAIN, RECOGNISED = Noise("plain", 1), Noise("recognition", 0.3)
HESITANT_SHARE, RECOGNISED_SHARE = 0.2, 0.6  # of the sentences, with `spoken`
SPELT_SHARE = 0.6  # of the recognised ones, as some recognisers write digits


def adds_noise(settings: Settings) -> bool:
    return bool(settings.noise_rate or settings.spoken)


def added_words(settings: Settings, tokens: Sequence[str]) -> set[str]:
    """Those that the noise brings into a corpus, and that a model should know."""
    language = language_of(tokens) if adds_noise(settings) else Language()
    spelt = map(language.spelt_out, set(tokens) if settings.spoken else ())
    return set(" ".join(language.markers).split()).union(*spelt)


class Noiser:
    """For one corpus. Several threads may use it."""

    def __init__(
        self, sentences: Sequence[Sentence], settings: Settings, vocabulary: Vocabulary
    ) -> None:
        self._sentences, self._settings, self._vocabulary = sentences, settings, vocabulary
        self._words = list(map(with_spans, sentences))
        self._lexicon = Lexicon(self._words)

    def one_pass(self, clean: Encoded, epoch: int, rng: np.random.Generator) -> Encoded:
        """``clean`` has the same sentences, as they are.

        The share with typed noise falls evenly to nothing, so that clean text has the last word.
        """
        share = 2 * self._settings.noise_rate * (1 - (epoch - 0.5) / self._settings.epochs)
        draws = random.Random(int(rng.integers(2**63)))
        editor = Editor(self._lexicon, draws)
        copies = {
            i: copy
            for i in range(len(self._words))
            if (copy := self._copy(i, share, editor, draws))
        }
        if self._vocabulary.history:
            every = [copies.get(i, sentence) for i, sentence in enumerate(self._sentences)]
            return encode_examples(every, self._vocabulary)
        unchanged = np.ones(len(self._words), bool)
        unchanged[list(copies)] = False
        noisy = encode_examples(list(copies.values()), self._vocabulary)
        return Encoded.joined([clean.only(unchanged), noisy])

    def _copy(self, i: int, share: float, editor: Editor, draws: random.Random) -> Sentence | None:
        sentence, words, noises = self._sentences[i], self._words[i], []
        if sentence.transcript:  # it has a real recogniser's errors
            return None
        if draws.random() < share:
            noises.append(draws.choice(TYPED))
        if self._settings.spoken and draws.random() < HESITANT_SHARE:
            noises.append(draws.choice(HESITANT))
        if self._settings.spoken and draws.random() < RECOGNISED_SHARE:
            # The thesis's ATIS is plain already, but for placeholders such as DIGIT.
            noises += [PLAIN] * (self._vocabulary.normalisation != "atis") + [RECOGNISED]
            words = editor.spelt_numbers(words) if draws.random() < SPELT_SHARE else words
        if not noises:
            return None
        for noise in noises:
            words = noise.edit(editor, words)
        return labelled(words, sentence)
