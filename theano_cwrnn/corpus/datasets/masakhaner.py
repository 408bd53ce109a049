"""Names in Amharic news, from MasakhaNER (Adelani et al., 2021)."""

from theano_cwrnn.corpus.datasets.downloads import GITHUB
from theano_cwrnn.corpus.datasets.split_files import load_split_files
from theano_cwrnn.corpus.splits import Corpus

FOLDER = f"{GITHUB}/masakhane-io/masakhane-ner/ba5843cd08aa491d5f96a5e809e71eb9ec461391/data/amh"
SHA256 = {
    "train.txt": "44d6e06d6bedd2b902578ae658fc3ad6548b8876166a821893d081393a92afe4",
    "dev.txt": "f7561345b55d41ccf472c1306e0a0a8f8bc3d46ac535f5dee3d1da3f1a0bb816",
    "test.txt": "3968ef19c31c480859364f927ac6370ae5c33c9557437e87c0b6f7801df461b6",
}


def load_amharic() -> Corpus:
    """Its script has no case."""
    return load_split_files("masakhaner-amharic", FOLDER, SHA256)
