import pytest

from theano_cwrnn.corpus.loading import load_contents
from theano_cwrnn.errors import UserError

RULES = 'version: "3.1"\nrules:\n- rule: answer\n  steps:\n  - intent: go\n  - action: utter_ok\n'
SYNONYMS = "nlu:\n- synonym: Faro\n  examples: |\n    - FAO\n"


@pytest.fixture
def load(tmp_path):
    """Each of the names holds one sentence. Gives the names read in each split, and the remarks."""

    def save_and_load(names, others=None):
        nlu = "nlu:\n- intent: go\n  examples: |\n    - to [Faro](city)\n"
        data = {name: nlu if name.endswith(".yml") else "Faro B-city\n" for name in names.split()}
        for name, content in (data | (others or {})).items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(content)
        source = load_contents(tmp_path)
        read = [
            " ".join(sentence.file.relative_to(tmp_path).as_posix() for sentence in split)
            for split in source.splits.values()
        ]
        return read, " ".join(source.remarks)

    return save_and_load


@pytest.mark.parametrize(
    "names",
    [
        "a.yml more/b.yml more/still/c.txt",
        "book_train.yml greet.yml",
        "book_train.txt greet.txt",
        "book_train.yml cancel_train.yml",
        "fastest_route.yml greet.yml protests.yml",
        "book_train/nlu.yml greet/nlu.yml",
        "hotel.yml train.yml",
        "greet.yml license_plate.yml",
    ],
)
def test_topics_and_subfolders_are_read_as_one(names, load):
    splits, remarks = load(names)
    assert splits == [" ".join(sorted(names.split()))]
    assert ("taken for a topic" in remarks) == ("train" in names)


@pytest.mark.parametrize(
    "splits",
    [
        ["train.yml", "test.yml"],
        ["training_data.yml", "test_data.yml"],
        ["hwu_train.yml", "hwu_dev.yml", "hwu_test.yml"],
        ["wnut17train.conll", "emerging.dev.conll", "emerging.test.annotated"],
        ["train/a.txt train/more/b.txt", "test/c.txt"],
        ["v1/eng.train", "v1/eng.testa", "v1/eng.testb"],
        ["train.yml", "test_gold.yml"],
        ["flights_train.yml", "heldout_test.yml"],
        ["trainset.txt", "devset.txt", "testset.txt"],
        ["trainGold.txt", "testGold.txt"],
        ["x/train.txt", "y/test.txt"],
    ],
)
def test_splits_are_found_at_any_depth(splits, load):
    assert load(" ".join(splits)) == (splits, "")


def test_a_lone_test_file_is_neither_trained_on_nor_all_that_is_read(load):
    splits, remarks = load("nlu.yml test_data.yml")
    assert splits == ["nlu.yml", "test_data.yml"]
    assert "nlu.yml" in remarks


@pytest.mark.parametrize("names", ["en/train.txt fr/train.txt fr/test.txt", "a.txt v/dev v/train"])
def test_several_corpora_are_not_merged(names, load):
    with pytest.raises(UserError, match=r"more than one train split|not one corpus"):
        load(names)


def test_whatever_is_not_read_is_named(load, tmp_path):
    others = {"train/README.md": "", "train/x/_old.txt": "", ".git/HEAD": "", "old/a.txt": ""}
    (tmp_path / "again").symlink_to(tmp_path)
    splits, remarks = load("train/a.txt test.txt", others)
    assert splits == ["train/a.txt", "test.txt"]
    for name in ("train/README.md", "train/x/_old.txt", ".git/", "old/", "again/"):
        assert name in remarks


def test_so_is_whatever_lies_beside_parallel_files(load):
    splits, remarks = load("more/a.txt", {"seq.in": "hi", "seq.out": "O", "label": "greet"})
    assert splits == ["seq.in"]
    assert "passed over more/," in remarks


def test_rasas_rules_and_stories_are_passed_over(load):
    others = {"rules/rules.yml": RULES, "test_stories.yml": RULES}
    splits, remarks = load("nlu/nlu.yml", others | {"nlu/synonyms.yml": SYNONYMS})
    assert splits == ["nlu/nlu.yml"]
    assert all(name in remarks for name in others)


def test_a_rasa_project_is_read_from_its_data_folder(load):
    others = dict.fromkeys(["config.yml", "domain.yml", "Dockerfile", "models/a.tar.gz"], "a: b")
    splits, remarks = load("data/nlu.yml", others)
    assert splits == ["data/nlu.yml"]
    assert "Dockerfile, config.yml, domain.yml, models/" in remarks


def test_dialogues_of_two_subfolders_stay_apart_though_their_files_share_a_name(load, tmp_path):
    load("", dict.fromkeys(["a/x.txt", "b/x.txt"], "# dialogue = 1\nhi O\n"))
    assert len({sentence.turn.dialogue for sentence in load_contents(tmp_path).sentences}) == 2


def test_a_folder_called_tests_is_the_test_split(load):
    assert load("data/a.txt tests/x.txt")[0] == ["data/a.txt", "tests/x.txt"]


def test_a_tests_folder_of_stories_is_passed_over(load):
    assert load("data/nlu.yml", {"tests/test_stories.yml": RULES})[0] == ["data/nlu.yml"]


@pytest.mark.parametrize(
    ("others", "leak"),
    [
        ("ner_train.txt extra.txt", "gold_test.txt"),
        ("book_train.yml greet.yml", "book_test.yml"),
        ("nlu.yml dev.yml", "gold_test.yml"),
        ("nlu.yml test.yml", "my_dev.yml"),
        ("train/a.txt test/b.txt", "train/old_test.txt"),
        ("a.txt", "held-out.txt"),
        ("a.txt", "train_and_test.txt"),
    ],
)
def test_what_may_be_test_data_is_never_trained_on(others, leak, load):
    with pytest.raises(UserError, match=f"name, {leak} may be test .* folders called train"):
        load(f"{others} {leak}")


@pytest.mark.parametrize("others", ["book_train.yml", "book_train.yml greet.yml"])
def test_only_its_intent_shows_a_test_to_be_a_topic(others, load):
    nlu = "nlu:\n- intent: {}\n  examples: |\n    - a spin\n"
    splits, _ = load(others, {"test_drive.yml": nlu.format("book_test_drive")})
    assert splits == [f"{others} test_drive.yml"]
    with pytest.raises(UserError, match="may be test"):
        load(others, {"test_drive.yml": nlu.format("drive")})


def test_a_folder_of_test_files_alone_is_read_as_one(load):
    assert load("a_test.txt b_test.txt")[0] == ["a_test.txt b_test.txt"]


@pytest.fixture
def load_files(tmp_path):
    """The same, for files that are given one by one."""

    def save_and_load(names, content="Faro B-city\n"):
        for name in names.split():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(content)
        splits = load_contents([tmp_path / name for name in names.split()]).splits
        return {split: " ".join(s.file.name for s in each) for split, each in splits.items()}

    return save_and_load


@pytest.mark.parametrize(
    ("names", "splits"),
    [
        ("b.txt a.txt b.txt", {"train": "b.txt a.txt"}),
        ("train.txt train.csv _more.txt", {"train": "train.txt train.csv _more.txt"}),
        ("a.txt gold_test.txt dev/b", {"train": "a.txt", "valid": "b", "test": "gold_test.txt"}),
        ("test/a test/b", {"train": "a b"}),
    ],
)
def test_several_files_are_one_corpus_with_test_data_kept_apart(names, splits, load_files):
    assert load_files(names) == splits


def test_several_files_keep_the_splits_that_their_records_name(load_files):
    content = "word,tag,split\na,O,train\n,,\nb,O,test\n"
    assert load_files("en fr", content) == {"train": "en fr", "test": "en fr"}


def test_a_file_that_may_be_held_out_is_not_trained_on(load_files):
    with pytest.raises(UserError, match=r"held-out\.txt may be test"):
        load_files("a.txt held-out.txt")
