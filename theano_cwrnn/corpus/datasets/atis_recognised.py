"""ATIS as a speech recogniser heard it (Sundararaman et al., 2021), with labels carried over."""

from collections.abc import Mapping
from zipfile import ZipFile

from theano_cwrnn.corpus.datasets.atis_intents import read_atis_text
from theano_cwrnn.corpus.datasets.downloads import GITHUB, Mirror, fetch
from theano_cwrnn.corpus.noise.alignment import as_heard
from theano_cwrnn.corpus.sentence import Sentence
from theano_cwrnn.corpus.splits import Corpus, Split, not_repeating
from theano_cwrnn.corpus.vocabulary import Vocabulary

ARCHIVE = Mirror(
    f"{GITHUB}/Observeai-Research/Phoneme-BERT/c5343806b6b6738e19c17fcb1b500833934180ba"
    "/phomeme-bert-data/downstream-datasets/atis.zip",
    "fe32c37f85a0c07af488b0295dfefde075785d1a74a22800a80029216f6a12df",
)


def load_atis_recognised() -> Corpus:
    """Training has ATIS's training sentences, less those of validation, and what was heard of them.

    Validation and test have only what was heard.
    """
    first, second, tested = read_atis_text()
    trained = {sentence.words: sentence for sentence in (*first, *second)}
    with ZipFile(fetch("atis-recognised", ARCHIVE)) as archive:
        heard, valid = (_heard(archive, split, trained) for split in ("train", "valid"))
        test = _heard(archive, "test", {sentence.words: sentence for sentence in tested})
    said = not_repeating((*first, *second), (sentence.said for sentence in valid))
    kept = {sentence.words for sentence in said}
    train = (
        *said,
        *(sentence for sentence in heard if sentence.words and sentence.said.words in kept),
    )
    return Corpus("atis-recognised", train, valid, test, Vocabulary.from_training(train))


def _heard(archive: ZipFile, split: str, labelled: Mapping[tuple[str, ...], Sentence]) -> Split:
    said, heard = (
        [tuple(line.split()) for line in archive.read(f"atis/{split}/{name}").decode().splitlines()]
        for name in ("text_original.txt", "en.classification.txt")
    )
    pairs = zip(said, heard, strict=True)
    return tuple(as_heard(labelled[text], words) for text, words in pairs if text in labelled)
