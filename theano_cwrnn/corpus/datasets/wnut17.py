"""Emerging entities in social media text (Derczynski et al., 2017)."""

from theano_cwrnn.corpus.datasets.downloads import GITHUB
from theano_cwrnn.corpus.datasets.split_files import load_split_files
from theano_cwrnn.corpus.splits import Corpus

FOLDER = f"{GITHUB}/leondz/emerging_entities_17/e52a2d2a71ac1a051ca2d532eef28653c5c02603"
SHA256 = {
    "wnut17train.conll": "731820e13f71af324c6b55a1575ec2ce59fbaa2a0806f8f0400b98d56cd6a7a5",
    "emerging.dev.conll": "e053b752b8155113ca66e7db08af5f2f5f43ab993694e4774f1ec5bad42312d8",
    "emerging.test.annotated": "2aa79b764e56ec9264a1b30fdd9b70195bd00ff400b62edd8f399d5f13c178f0",
}


def load_wnut17() -> Corpus:
    """Almost no name of the validation and test splits occurs in training."""
    return load_split_files("wnut17", FOLDER, SHA256, folder="formats/wnut17")
