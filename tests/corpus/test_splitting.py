import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from theano_cwrnn.corpus import UNKNOWN, Vocabulary, load_corpus
from theano_cwrnn.inference.tokenising import Splitter


def splitter(words, normalisation="lower"):
    return Splitter(Vocabulary((UNKNOWN, *words.split("|")), ("O",), normalisation))


ATIS = splitter("i|'d|don|'t|st.|louis|o'clock|pm|at|DIGIT|DIGITDIGITDIGIT", "atis")
CHARACTERS = splitter("北|京|去|1|9|a")
COMPOUNDS = splitter("@a|@b|#c|http://a|http://b|https://c|a-b|c-d|e-f|1/2|'t")
TWEETS = splitter("@me|to|.|,|i'd|top-rated|new york")


@pytest.mark.parametrize(
    ("model", "text", "read"),
    [
        (ATIS, "I'd go at 838.", "I|'d|go|at|838|_"),
        (ATIS, "I\u2019d don\u2019t", "I|'d|don|'t"),
        (ATIS, "(St. Louis), St Louis?", "_|St.|Louis|_|_|St.|Louis|_"),
        (ATIS, "5 o\u2019clock, 8:38 p.m. 5pm $5", "5|o'clock|_|838|pm|5|pm|$|5"),
        (ATIS, "at \x1b[1;31m\x1b[KLouis\x1b[m", "at|Louis"),
        (splitter("whats|i|d|id|'ll|we|well"), "What's we'll", "Whats|we|'ll"),
        (splitter("i\u2019d|like"), "I'd like", "I\u2019d|like"),
        (TWEETS, "I'd, top-rated! so-so.", "I'd|,|top-rated|!|so|-|so|."),
        (TWEETS, "to New York.", "to|New York|."),
        (COMPOUNDS, "(@you_2): http://a.b/c. 3/4", "_|@you_2|_|_|http://a.b/c|_|3|_|4"),
        (COMPOUNDS, "so-so-so, 北-京", "so-so-so|_|北|_|京"),
        (splitter("caf\xe9|to"), "cafe\u0301 the\u0301", "caf\xe9|th\xe9"),
        (CHARACTERS, "1998去北京 ab", "1|9|9|8|去|北|京|a|b"),
        (splitter("北京|北京大学|去|大学|。"), "去北京大学。去北京玩", "去|北京大学|。|去|北京|玩"),
    ],
)
def test_the_network_reads_words_as_its_training_text_had_them(model, text, read):
    assert "|".join(token.word or "_" for token in model.split(text)) == read


@settings(derandomize=True, deadline=None)
@given(
    st.lists(
        st.sampled_from(
            [*"i'\u2019.@5:北 -_/\t\u0301", "st", "don", "t", "pm", "http://", "new york"]
        )
    )
)
@pytest.mark.parametrize("model", [ATIS, CHARACTERS, TWEETS, COMPOUNDS])
def test_every_visible_character_is_in_one_token_in_order(model, parts):
    text = "".join(parts)
    tokens = [text[start:end] for start, end, _ in model.split(text)]
    assert all(tokens)
    assert "".join("".join(tokens).split()) == "".join(text.split())


@pytest.mark.parametrize(
    ("name", "files"), [("atis", "atis/*fold0*"), ("mit-restaurant", "mit-restaurant/*")]
)
def test_a_corpus_typed_out_is_split_as_it_was(real_files, name, files):
    real_files(files)
    corpus = load_corpus(name)
    model = Splitter(corpus.vocabulary)
    for sentence in corpus.valid:
        assert (
            tuple(token.word for token in model.split(" ".join(sentence.words))) == sentence.words
        )


@pytest.mark.parametrize("character", ["_", "\u0e51"], ids=["underscores", "Thai digits"])
def test_a_long_run_is_not_searched_for_a_compound_at_each_token(character):
    """Anything worse than linear would take many minutes."""
    model = splitter("a-b|c-d|e-f|1/2|1/3|1/4")
    assert len(model.split(character * 100_000)) == 100_000


def test_a_pile_of_accents_is_not_sorted():
    pile = "e" + "\u0301\u0316" * 1000
    assert ATIS.split(pile) == [(0, len(pile), pile)]
