import json
import random

import numpy as np
import pytest

from theano_cwrnn.corpus import UNKNOWN, Sentence, Turn, Vocabulary
from theano_cwrnn.corpus.history import History
from theano_cwrnn.corpus.word_classes import WordClasses
from theano_cwrnn.models.slides import HISTORIES

PHRASES = {"city": ["new york", "new york city", "york"], "day": ["monday"], "state": ["new york"]}
CLASSES = WordClasses.of((name, p.split()) for name, phrases in PHRASES.items() for p in phrases)
WORDS = ["new", "New", "york", "York", "city", "monday", "to", "from", "please"]


def dialogues(seed):
    rng = random.Random(seed)

    def utterance(turn):
        words = tuple(rng.choices(WORDS, k=rng.randrange(6)))
        return Sentence(words, ("O",) * len(words), turn=turn)

    turns = [
        Turn(name, number, tuple(rng.choices(WORDS, k=rng.randrange(4))))
        for name in "abcd"
        for number in (2, 9, 10)
    ]
    return list(map(utterance, [*turns, None, None]))


def bits(history, sentences):
    return history.bits([s.words for s in sentences], [s.turn for s in sentences])


def mentioned(utterances):
    texts = [f" {' '.join(words).lower()} " for words in utterances]
    return [any(f" {p} " in text for p in PHRASES[name] for text in texts) for name in PHRASES]


def plain_bits(kind, cues, sentences):
    """Each word's row from scratch, by searching only the text that came before it."""
    for sentence in sentences:
        turn = sentence.turn
        own = [s for s in sentences if turn and s.turn and s.turn.dialogue == turn.dialogue]
        earlier = [s.words for s in own if s.turn.number < turn.number]
        prompts = [s.turn.prompt for s in own if s.turn.number <= turn.number]
        question = [word.lower() for word in turn.prompt] if turn else []
        for end in range(1, len(sentence.words) + 1):
            row = mentioned([*earlier, sentence.words[:end]])
            row += mentioned(prompts) if kind != "user" else []
            yield row + [cue in question for cue in cues if kind == "question"]


@pytest.mark.parametrize("kind", HISTORIES)
def test_bits_are_those_of_a_plain_search_in_any_order_of_turns(kind):
    for seed in range(20):
        sentences = dialogues(seed)
        history = History.fit(CLASSES, kind, sentences)
        for _ in range(2):
            expected = list(plain_bits(kind, history.cues, sentences))
            assert bits(history, sentences).tolist() == expected
            random.Random(seed).shuffle(sentences)


def test_a_phrase_counts_from_its_last_word_to_the_end_of_its_dialogue():
    said = [["New", "York", "please"], ["monday"], ["new"], ["york"]]
    turns = [Turn("a", 0), Turn("a", 1), Turn("b", 0), Turn("b", 1)]
    city, day, state = History(CLASSES).bits(said, turns).T.tolist()
    assert city == [0, 1, 1, 1, 0, 1]
    assert day == [0, 0, 0, 1, 0, 0]
    assert state == [0, 1, 1, 1, 0, 0]


def test_the_cues_are_the_training_prompts_words_commonest_first():
    train = [Sentence((), (), turn=Turn("a", 0, ("Where", "to", "TO")))]
    assert [list(History.fit(CLASSES, k, train).cues) for k in HISTORIES] == [
        [],
        [],
        ["to", "where"],
    ]


def test_training_gives_its_own_classes_or_else_its_slots_values():
    words, labels = (
        ("New", "York", "to", "Boston"),
        ("B-from.city", "I-from.city", "O", "B-to.city"),
    )
    slots = WordClasses.from_training([Sentence(words, labels)])
    assert slots.phrases == {"city": ["boston", "new york"]}
    given = Sentence(words, labels, classes=("US", "US", None, None))
    assert WordClasses.from_training([given]).phrases == {"US": ["new york"]}


@pytest.mark.parametrize("kind", HISTORIES)
def test_a_saved_vocabulary_gives_the_same_bits(kind):
    sentences = dialogues(0)
    history = History.fit(CLASSES, kind, sentences)
    saved = json.dumps(Vocabulary((UNKNOWN,), ("O",), history=history).to_dict())
    loaded = Vocabulary.from_dict(json.loads(saved)).history
    np.testing.assert_array_equal(bits(loaded, sentences), bits(history, sentences))
