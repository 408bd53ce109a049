import multiprocessing

import pytest

from theano_cwrnn import Settings, Tagger, load_corpus


@pytest.mark.parametrize("start_method", ["fork", "spawn"])
def test_a_tagger_answers_the_same_in_a_pool_of_processes(start_method):
    corpus = load_corpus("demo")
    tagger = Tagger.train(corpus, Settings("cwrnn", recipe="thesis", epochs=2))
    batches = [[sentence.words] for sentence in corpus.valid[:20]]
    here = list(map(tagger.predict, batches))
    assert len({label for (labels,) in here for label in labels}) > 1
    with multiprocessing.get_context(start_method).Pool(2) as pool:
        assert pool.map_async(tagger.predict, batches).get(timeout=600) == here
