"""What training asks of a corpus. It is checked before anything is compiled or written."""

from theano_cwrnn.corpus import Corpus
from theano_cwrnn.errors import UserError
from theano_cwrnn.settings import Settings
from theano_cwrnn.training.fitting import for_saving, training_sentences


def require_trainable(corpus: Corpus, settings: Settings) -> None:
    """It needs slots, or intents to tell apart."""
    sentences = training_sentences(
        for_saving(settings, corpus.held_out), corpus.train, corpus.valid
    )
    if any(sentence.has_slots for sentence in sentences):
        return
    if len({sentence.intent for sentence in sentences if sentence.intent}) < 2:
        raise UserError(
            f"There is nothing to learn from {corpus.title}: no word is in a slot, and no two "
            "intents differ. `cwrnn inspect` shows how a file is read."
        )
    if not settings.intent_weight:
        raise UserError(
            f"{corpus.title} has intents but no slots, and these settings learn no intents. "
            "Use the recipe tuned, or give an intent weight such as 0.2."
        )
