"""The MIT Restaurant corpus (Liu et al., 2013)."""

from theano_cwrnn.corpus.datasets.downloads import GITHUB
from theano_cwrnn.corpus.datasets.split_files import load_split_files
from theano_cwrnn.corpus.splits import Corpus

FOLDER = (
    f"{GITHUB}/carpentries-incubator/python-text-analysis"
    "/f7a7513b67d8eef677bd039e70b0cbeeaff31677/episodes/data/mit_restaurant"
)
SHA256 = {
    "restauranttrain.bio": "f51794247426c975e7701011d4dba668ac6b881358f162e2c2c10709f2d17b9b",
    "restaurantvalid.bio": "fbec60f9aa4c16e4d4aa2dc7739bd9a36a144f84d19670dc72ed8fbc46b0109d",
    "restauranttest.bio": "df6e7eea074925c2a9db79a7e4d67058a869588adfe85a7f80cc4cd3613799ff",
}


def load_mit_restaurant() -> Corpus:
    """This copy divides the usual test set between validation and testing."""
    return load_split_files("mit-restaurant", FOLDER, SHA256)
