"""A synthetic corpus of flight queries, for trying the pipeline with no download."""

import random
from collections.abc import Iterator

from theano_cwrnn.corpus.sentence import Sentence
from theano_cwrnn.corpus.splits import Corpus
from theano_cwrnn.corpus.vocabulary import Vocabulary

# A symbol in capitals becomes one of its alternatives; SYMBOL:slot also labels the result.
GRAMMAR = {
    "QUERY": "ASK FLIGHTS ROUTE | ASK FLIGHTS ROUTE DETAIL | ASK FLIGHTS ROUTE DETAIL DETAIL"
    " | on WHEN_OUT ASK FLIGHTS ROUTE | how much is a CLASS:class_type ticket ROUTE"
    " | does AIRLINE:airline_name fly ROUTE DETAIL | what ground transport is there in CITY:city",
    "ASK": "show me | list | i need | i 'd like | are there | please find | what are the",
    "FLIGHTS": "flights | flights | fares | COST:cost_relative flights"
    " | AIRLINE:airline_name flights | PERIOD:depart.period flights | CLASS:class_type seats",
    "ROUTE": "from CITY:from_city to CITY:to_city | from CITY:from_city to CITY:to_city"
    " | to CITY:to_city from CITY:from_city | between CITY:from_city and CITY:to_city"
    " | out of CITY:from_city | into CITY:to_city",
    "DETAIL": "on WHEN_OUT | leaving FILLER WHEN_OUT | arriving FILLER WHEN_IN"
    " | with AIRLINE:airline_name | stopping in CITY:stop_city | via VIA",
    # As in real queries, the words do not always settle the label.
    "VIA": "CITY:stop_city | CITY:stop_city | CITY:stop_city | NAME:airline_name",
    # These put distance between a time and the verb that says whose time it is.
    "FILLER": "| | some time | if at all possible",
    "WHEN_OUT": "DAY:depart.day | DAY:depart.day PERIOD:depart.period"
    " | DAY:depart.day before TIME:depart.time",
    "WHEN_IN": "DAY:arrive.day | DAY:arrive.day PERIOD:arrive.period | before TIME:arrive.time",
    "CITY": "athens | oslo | lisbon | dublin | vienna | cairo | lima | tokyo | nairobi | new york"
    " | new delhi | cape town | san juan | buenos aires | rio de janeiro | NAME | port NAME",
    "AIRLINE": "blue heron | northwind | air lisbon | new horizon | kestrel airways | NAME air",
    "CLASS": "economy | business class | first class | premium economy",
    "COST": "cheapest | least expensive | lowest priced",
    "DAY": "monday | tuesday | wednesday | thursday | friday | saturday | sunday",
    "PERIOD": "morning | afternoon | evening | early morning | late night",
    "TIME": "noon | midnight | HOUR am | HOUR pm | HOUR thirty pm | HOUR o'clock",
    "HOUR": "one | two | three | four | five | six | seven | eight | nine | ten | eleven",
    # Invented names are rare, so that every split has unknown words.
    "NAME": " | ".join(
        start + middle + end
        for start in ("bar", "cal", "dor", "fen", "gal", "hol", "mar", "tor")
        for middle in ("a", "e", "i", "o", "u")
        for end in ("by", "dale", "ford", "mouth", "ria", "stad", "ton", "vik")
    ),
}


def load_demo() -> Corpus:
    """600, 150 and 150 different queries, the same on every machine."""
    rng = random.Random(2017)
    queries: dict[tuple[str, ...], Sentence] = {}
    while len(queries) < 900:
        words, labels = zip(*_expand("QUERY", rng), strict=True)
        queries.setdefault(words, Sentence(words, labels))
    sentences = tuple(queries.values())
    train, valid, test = sentences[:600], sentences[600:750], sentences[750:]
    return Corpus("demo", train, valid, test, Vocabulary.from_training(train), synthetic=True)


def _expand(symbol: str, rng: random.Random) -> Iterator[tuple[str, str]]:
    symbol, _, slot = symbol.partition(":")
    if slot:
        for position, (word, _) in enumerate(_expand(symbol, rng)):
            yield word, f"I-{slot}" if position else f"B-{slot}"
    elif symbol in GRAMMAR:
        alternatives = GRAMMAR[symbol].split("|")
        # Unlike choice(), random() is promised to be the same on every Python.
        for part in alternatives[int(rng.random() * len(alternatives))].split():
            yield from _expand(part, rng)
    else:
        yield symbol, "O"
