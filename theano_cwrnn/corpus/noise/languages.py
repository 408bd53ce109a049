"""What noise needs to know of a language: what people say while they think, and its numbers."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from unicode_rbnf import RbnfEngine

# By the script, as Unicode names it. Any other gets the Latin ones.
SOUNDS = {
    "LATIN": ("uh", "um", "er", "erm", "eh", "ah", "hmm"),
    "CYRILLIC": ("э", "эм", "ну"),
    "CJK": ("嗯", "呃", "啊"),
    "HANGUL": ("음", "어"),
}
LEAST_SHARE = 0.005  # of a corpus's words, that its language's commonest make up
MOST_DIGITS = 4  # a longer number is read out digit by digit


class Language(NamedTuple):
    """A *marker* is a filler that is also a word, or two, with a meaning."""

    code: str = ""
    commonest: str = ""
    listed_markers: str = ""
    words_like_sounds: str = ""

    @property
    def markers(self) -> list[str]:
        return self.listed_markers.split(",") if self.listed_markers else []

    def spelt_out(self, word: str) -> Sequence[str]:
        """A number as it is said, and any other word as it is."""
        if not (self.code and word.isascii() and word.isdigit()):
            return [word]
        numbers = [word] if len(word) <= MOST_DIGITS and word[0] != "0" else word
        return [text for number in numbers for text in _in_words(int(number), self.code)]


LANGUAGES = (
    Language(
        "en",
        "the and is what to",
        "like,well,so,okay,ok,oh,mm,huh,yeah,right,actually,basically,just,you know,i mean",
    ),
    Language("de", "der die und ist ich", "also,halt,na,naja,eben,quasi,sozusagen,mal,ja", "um er"),
    Language("fr", "le les et est pour", "ben,bah,bon,alors,enfin,genre,quoi,du coup,en fait"),
    Language("es", "el los y una qué", "pues,este,bueno,vale,o sea,a ver"),
    Language("it", "il di che per è", "cioè,allora,tipo,insomma,ecco,diciamo"),
    Language("pt", "não uma um em é", "tipo,então,né,pois,assim", "um"),
    Language("nl", "het een ik van voor", "nou,dus,zeg maar,gewoon", "er"),
    Language("ru", "и в на не что", "вот,типа,значит,короче,как бы"),
)


def sounds_before(word: str) -> Sequence[str]:
    return SOUNDS.get(unicodedata.name(word[0], "").partition(" ")[0], SOUNDS["LATIN"])


def language_of(words: Sequence[str]) -> Language:
    """One of `LANGUAGES`, or else one with no markers and no numbers."""
    folded = Counter(map(str.lower, words))
    # Less the top one, as a single word may be another language's too: Polish has "to".
    found = {each: sorted(folded[word] for word in each.commonest.split()) for each in LANGUAGES}
    counts = {each: sum(own[:-1]) for each, own in found.items()}
    likeliest = max(counts, key=counts.__getitem__)
    return likeliest if counts[likeliest] > LEAST_SHARE * len(words) else Language()


@lru_cache(10**MOST_DIGITS)
def _in_words(number: int, code: str) -> list[str]:
    return _rules(code).format_number(number).text.replace("-", " ").split()


@cache
def _rules(code: str) -> "RbnfEngine":
    from unicode_rbnf import RbnfEngine  # tagging never needs it

    return RbnfEngine.for_language(code)
