"""The five "is13" folds of ATIS (Mesnil et al., 2013), which the thesis used."""

from theano_cwrnn.corpus.datasets.downloads import GITHUB, Mirror, fetch
from theano_cwrnn.corpus.formats.is13 import unpickle_is13
from theano_cwrnn.corpus.splits import Corpus
from theano_cwrnn.corpus.text_files import read_bytes
from theano_cwrnn.errors import UserError

GZIPPED_SHA256 = (
    "42f22ed2fedd8914ff6c48ad9758425ce4cd587218e8e85e600000c805115253",
    "086d548beb059913c6905e029ca19062b7c5e3be8ce937fdf3a3a0173e7b6ab6",
    "7a82afdca75d975753b04729dca0ece1a9ea67563c12db91848b83b23d9aaa07",
    "5964373e45d04c8ff7c72833e0e933e828128988796e96c6ac8f6876c38d78f7",
    "076ad51cda0d282a6e160afa32307f5b820d5d3aa42f0b5f9e08ebda294648ec",
)
PLAIN_SHA256 = (
    "5333e42e086639a998d33bc2bb6c1616ee01544349217e4782b354bc210df2af",
    "f2f0ba6ca5d7e3d5df7696b4f3402f30587436b79d688ded828e44fa7f319d68",
    "5df6abb0136df7d453806f5c44133ee964e34c2b469b093142ff0e92a95438a0",
    "50388c15d2d547651b596b467714981015db4a3511ba41b2e4bb465ea4617752",
    "b98bd3c3b5ac59e8b3fdea3bf0881c663e1c09f0445c4e12197a6e56dcc6bd28",
)
GZIPPED_FOLDERS = (
    "ligerfotis/semantics_extraction_ATIS_rnn/8ec1b04b1e5bb384ee22443da6400da519f601ad",
    "jiangnanhugo/SimpleRNN/0de55c302ba11a8eb4eb9004ce46b5bbb5ad179a/RNNSLU",
)
PLAIN_FOLDER = (
    "argyrisp/atis-slot-filling/b4f9c4cb9f6e9e39ea2318b9d0061f8dcb5935d1/ATIS-slot-filling"
)


def load_atis(fold: int) -> Corpus:
    """The folds divide 4,978 sentences between training and validation, and share a test set."""
    if fold not in range(5):
        raise UserError(f"atis has no fold {fold}. Choose one from 0 to 4.")
    path = fetch("atis", *mirrors(fold))
    splits, vocabulary = unpickle_is13(read_bytes(path))
    return Corpus("atis", splits["train"], splits["valid"], splits["test"], vocabulary, fold=fold)


def mirrors(fold: int) -> list[Mirror]:
    """Where a fold is published, the smaller files first."""
    name = f"atis.fold{fold}.pkl"
    found = [
        Mirror(f"{GITHUB}/{folder}/{name}.gz", GZIPPED_SHA256[fold]) for folder in GZIPPED_FOLDERS
    ]
    if fold == 4:
        found.pop()  # The second repository stops at fold 3.
    return [*found, Mirror(f"{GITHUB}/{PLAIN_FOLDER}/{name}", PLAIN_SHA256[fold])]
