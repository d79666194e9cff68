"""The words of a text are reduced, so that two forms of one word compare equal."""

import re
import threading
import unicodedata

import Stemmer

from groundedcache.domain.memo import text_memo

Words = frozenset[str]


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


STOP_WORDS = word_set("""
    a about also am an and any are as at be because been being but by can could did do does doing during each for from
    had has have having he her here hers him his how i if in into is it its just many may me might much must my no nor
    not of on onto or our s shall she should so some such t than that the their them then there these they this those to
    upon us very was we were what when where whether which while who whom whose why will with would yes you your
""")
_PAST_FORMS = """
    arose:arise ate:eat became:become began:begin begun:begin beaten:beat bought:buy broke:break broken:break
    brought:bring built:build came:come caught:catch chose:choose chosen:choose dealt:deal done:do drawn:draw drew:draw
    driven:drive drove:drive eaten:eat fallen:fall fed:feed fell:fall felt:feel fled:flee flew:fly flown:fly
    fought:fight forbade:forbid forbidden:forbid gave:give given:give gone:go got:get gotten:get grew:grow grown:grow
    heard:hear held:hold hid:hide hidden:hide kept:keep knew:know known:know led:lead lent:lend lost:lose made:make
    meant:mean met:meet paid:pay ran:run risen:rise rose:rise said:say sang:sing sank:sink sat:sit saw:see seen:see
    sent:send shot:shoot shown:show sold:sell sought:seek spent:spend spoke:speak spoken:speak stole:steal stolen:steal
    stood:stand struck:strike sung:sing sunk:sink taken:take taught:teach thought:think threw:throw thrown:throw
    told:tell took:take tore:tear torn:tear understood:understand went:go withdrew:withdraw won:win wore:wear worn:wear
    written:write wrote:write
"""
IRREGULAR_PAST = dict(pair.split(":") for pair in _PAST_FORMS.split())

_SMALL_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve"
DIGITS = {word: str(value) for value, word in enumerate(_SMALL_NUMBERS.split())}

_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3041-\u30fc\u3400-\u9fff\uac00-\ud7af"
_WORD = re.compile(rf"\d+(?:[.,]\d+)*|(?=([{_UNSPACED}]{{2}}))|[^\W\d_{_UNSPACED}]+")
_PLAIN_WORD = re.compile(r"[a-z]+|\d+(?:[.,]\d+)*")
_LONGEST_STEMMED = 40
_local = threading.local()


def stem(word: str) -> str:
    """The word must be in lower case."""
    return _stem(word) if len(word) <= _LONGEST_STEMMED else word


@text_memo(50_000)
def _stem(word: str) -> str:
    if not hasattr(_local, "stemmer"):
        _local.stemmer = Stemmer.Stemmer("english", 0)
    stemmed: str = _local.stemmer.stemWord(IRREGULAR_PAST.get(word, word)) if word.isalpha() else word
    return stemmed[:-1] if stemmed.endswith("ue") else stemmed  # Snowball gives "sue" but "su" for "sued".


def content_words(text: str) -> list[str]:
    """These are numbers and stems in order, without stop words. Scripts without spaces give pairs of characters."""
    text = unicodedata.normalize("NFKC", text).lower()
    words = _PLAIN_WORD.findall(text) if text.isascii() else [found[1] or found[0] for found in _WORD.finditer(text)]
    return [DIGITS.get(word) or stem(word) for word in words if word not in STOP_WORDS]


def numbers(words: Words) -> Words:
    return frozenset(word for word in words if word[0].isdigit())


@text_memo(2048, longest=4000)
def vocabulary(text: str) -> frozenset[str]:
    """These are the content words. Chunks recur from request to request, so those of ordinary size are remembered."""
    return frozenset(content_words(text))
