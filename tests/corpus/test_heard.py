"""Labels carried over to a speech recogniser's output, and the file that has it."""

import pytest

from theano_cwrnn import UserError, load_corpus
from theano_cwrnn.corpus import Sentence, Turn
from theano_cwrnn.corpus.datasets.atis_intents import read_atis_text
from theano_cwrnn.corpus.noise.alignment import as_heard
from theano_cwrnn.corpus.noise.heard_files import Heard
from theano_cwrnn.corpus.splits import hold_out
from theano_cwrnn.inference.evaluation import Evaluation
from theano_cwrnn.inference.tagged import Prediction
from theano_cwrnn.lab.folds import into_folds

TRIP = Sentence(
    ("Fly", "to", "New", "York", "City", "today"),
    ("O", "O", "B-city", "I-city", "E-city", "S-day"),
    intent="go",
)
HELLO = Sentence(("Hello", ",", "there"), ("O", "O", "O"))


@pytest.mark.parametrize(
    ("heard", "labels"),
    [
        ("fly to new york city today", "O O B-city I-city I-city B-day"),
        ("fly to knew york city to-do", "O O B-city I-city I-city B-day"),
        ("fly to york city today", "O O B-city I-city B-day"),
        ("fly to new uh york city today", "O O B-city I-city I-city I-city B-day"),
        ("fly to the new york city uh today", "O O O B-city I-city I-city O B-day"),
        ("fly to today", "O O B-day"),
        ("", ""),
    ],
)
def test_labels_follow_the_words(heard, labels):
    found = as_heard(TRIP, heard.split())
    assert found == Sentence(
        tuple(heard.split()), tuple(labels.split()), intent="go", transcript=TRIP
    )


@pytest.mark.parametrize(
    ("heard", "labels"),
    [
        ("flight three hundred forty five to denver", "O B-n I-n I-n I-n O B-city"),
        ("flight 345 adventure", "O B-n B-city"),
        ("flight 345 to then for", "O B-n O B-city I-city"),
    ],
)
def test_letters_decide_where_the_number_of_words_differs(heard, labels):
    said = Sentence(("flight", "345", "to", "denver"), ("O", "B-n", "O", "B-city"))
    assert as_heard(said, heard.split()).labels == tuple(labels.split())


def test_a_garbled_span_that_is_found_is_still_no_exact_value():
    heard = as_heard(TRIP, ["fly", "to", "knew", "york", "city", "today"])
    score = Evaluation([heard], [Prediction(heard.labels, [])], "IOB2").score
    assert (score.f1, score.exact_value_f1) == (100, 50)
    assert "50.00" in score.report() and score.as_dict()["exact_value_f1"] == 50
    assert Evaluation([TRIP], [Prediction(TRIP.labels, [])], "BIOES").score.exact_value_f1 is None


def read(tmp_path, text):
    (path := tmp_path / "heard.csv").write_text(text, encoding="utf-8")
    found = Heard.read(path, [TRIP, HELLO])
    return found, [" ".join(s.words) for s in found.of([TRIP, HELLO, TRIP], str.split)]


@pytest.mark.parametrize(
    "text",
    [
        'Fly to New York City today,fly to newark\n"Hello, there",hello bear\n',
        "said;heard\n\nfly to new york city today.;fly to newark\n;\nhello there;hello bear\n",
        "\ufefffly to newark\tFly to New York City today\nhello bear\tHello, there\n",
        "Log\nn,ASR text,T\n1,fly to newark,Fly to New York City today\n2,hello bear,hello there",
    ],
)
def test_any_layout_gives_the_same_sentences(tmp_path, text):
    found, heard = read(tmp_path, text)
    assert heard == ["fly to newark", "hello bear"]
    assert len(found.remarks) == 1


def test_several_hearings_an_empty_one_and_a_transcript_with_no_labels(tmp_path):
    found, heard = read(tmp_path, "hello there,hello\nhello there,\ngood night,could write\n")
    assert heard == ["hello", ""]
    assert "line 3, 'good night'" in found.remarks[1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("good night,could write\n", "No line of"),
        ("", "No line of"),
        ("transcript,heard\n,hello there\n", "no column of transcripts"),
        ("hello there\n", "one column"),
        ("hello there,hello\nHello, there,hello\n", "line 2: there are 3 columns"),
    ],
)
def test_a_file_that_cannot_be_used_says_why(tmp_path, text, message):
    with pytest.raises(UserError, match=message):
        read(tmp_path, text)


def test_transcripts_that_differ_by_a_vowel_sign_or_a_point_are_told_apart(tmp_path):
    said = [Sentence((word,), ("O",)) for word in ("राम", "रीमा", "1.5", "15")]
    (path := tmp_path / "heard.tsv").write_text("राम\ta\n1.5\tb\n", encoding="utf-8")
    assert [s.transcript for s in Heard.read(path, said).of(said, str.split)] == said[::2]


@pytest.mark.parametrize("in_dialogues", [False, True])
def test_a_transcript_and_what_was_heard_are_never_parted(tmp_path, in_dialogues):
    turns = (Turn(str(i // 2), i) if in_dialogues else None for i in range(40))
    said = [Sentence((f"w{i}",), ("O",), turn=turn) for i, turn in enumerate(turns)]
    (path := tmp_path / "heard.csv").write_text("".join(f"w{i},x{i}\n" for i in range(40)))
    both = (*said, *Heard.read(path, said).of(said, str.split))
    for part in (*hold_out(both, 0), *into_folds(both, 4)):
        assert {s.transcript for s in part if s.transcript} == {s for s in part if not s.transcript}


def test_the_recognised_corpus_trains_on_no_test_or_validation_sentence(real_files):
    real_files("atis-recognised/atis.zip")
    corpus, (first, second, tested) = load_corpus("atis-recognised"), read_atis_text()
    assert (len(corpus.valid), len(corpus.test)) == (967, 800)
    assert {s.said for s in corpus.train + corpus.valid} <= {*first, *second}
    assert {s.transcript for s in corpus.test} <= set(tested)
    assert not {s.said.words for s in corpus.train} & {s.said.words for s in corpus.valid}
