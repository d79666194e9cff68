"""The frozen analyser gives the words by which restore matches a turn to a prefix's source.

A conversation must get the same bytes again from any replica and any release, so all of this, with the table of related
words, is part of the stored format of a prefix. It uses no model and no dictionary that could be absent. To improve it,
write a second analyser and let each stored version name its own.
"""

import gzip
import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files

import Stemmer

_KANJI = "\u3400-\u9fff\uf900-\ufaff々"
_UNSPACED = f"{_KANJI}\u3041-\u30fa\u30fc\u0e00-\u0e7f\uac00-\ud7af"
_WORD = re.compile(f"[{_UNSPACED}]+|[^\\W_{_UNSPACED}]{{1,40}}")
_IS_UNSPACED = re.compile(f"[{_UNSPACED}]")
_ONLY_HIRAGANA = re.compile("[\u3041-\u309f]+")
_ACCENTS = re.compile("[\u0300-\u036f]")
_CAMEL_HUMP = re.compile("(?<=[a-z]{2})(?=[A-Z][a-z])")
_SMALL_WORDS = """
a an the of in on at to for from by with as and or is are was were be been being am do does did has have had it its
this that these those what which who whom whose when where why how s t i me my we our you your he his she her they
their them there can could would should will please tell about into than then so if many much
"""
_SKIPPED = frozenset(_SMALL_WORDS.split())
_VAGUE = """
happen someon someth anyon anyth thing stuff get got go goe went come came take took make made give gave put see know
ask say said call name kind type sort mean way need want use anoth other some ani one also just realli up out off
"""
VAGUE_TERMS = frozenset(_VAGUE.split())
"""Questions are full of these stems. Being rare in a document does not make them telling."""
_WRITTEN_AS = {
    "come": "releas premier origin deriv",
    "came": "releas premier origin deriv introduc",
    "play": "portray star cast role voic",
    "sing": "record perform",
    "sang": "record perform",
    "film": "shot shoot locat",
    "place": "set held locat",
    "mean": "refer defin denot term",
    "start": "found establish premier",
    "own": "acquir subsidiari",
    "old": "age born",
    "big": "area size",
    "cost": "price fee",
    "live": "popul resid inhabit",
}
"""People ask in everyday verbs ("when did it come out", "what does it cost") and reference works answer in formal ones
("released", "fee"), which a table of synonyms does not pair. The list leans towards encyclopaedias. It only ranks the
dropped sentences, and it stays as it is because stored versions have been restored with it."""

_YEAR = (
    r"\b(?:1[0-9]|20)[0-9]{2}s?\b|\b(?:January|February|March|April|June|July|August|(?:Septem|Octo|Novem|Decem)ber)"
)
_NUMBER = r"[0-9]|\b(?:two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|twenty|hundred|thousand|million)\b"
ANSWER_KINDS = (
    (r"\bwhen\b|\b(?:what|which) (?:year|date|day|month|century)|いつ|何年", _YEAR + r"|\bcentury|[0-9][年月日]|世紀"),
    (r"\bhow (?:many|much|long|old|far|big|tall|high)\b|\bnumber of|percent|population|いく[つら]|何[人個回]", _NUMBER),
    (r"\bwho(?:m|se)?\b", r"[a-z,)] [A-Z][a-z]{1,20} [A-Z]|\bby [A-Z]|^\W{0,4}[A-Z][a-z]{1,20} [A-Z]"),
    (r"\bwhere\b", r"\b(?:in|at|near|from|on) (?:the )?[A-Z]"),
)
"""A question asks for the first of each pair, and a sentence that could answer it contains the second."""
BACK_MATTER = frozenset(
    {"references", "external links", "see also", "further reading", "notes", "bibliography", "footnotes", "sources"}
    | {"citations", "contents", "table of contents", "脚注", "出典", "参考文献", "関連項目", "外部リンク", "目次"}
)
"""These headings stand over text that is seldom asked about."""


_COURTESIES = """
hi hello hey dear good morning afternoon evening there all team everyone please thanks thank you many much so very in
advance cheers hola gracias muchas por favor hallo guten tag danke vielen dank bitte bonjour merci beaucoup 你好 谢谢
こんにちは ありがとう ありがとうございます お願いします よろしくお願いします
"""
_COURTESY = frozenset(_COURTESIES.split())
_CLAUSE_END = re.compile(r"(?<=[,.!?]) |(?<=[、。!?])(?=[^\x00-\x7f])")


def is_courtesy(folded: str) -> bool:
    return _COURTESY.issuperset(re.findall(r"\w+", folded))


def as_asked(turn: str) -> str:
    """A turn is put in one case and spacing, with no greeting or thanks, so that a retyping is sent the same text."""
    text = " ".join(_CAMEL_HUMP.sub(" ", unicodedata.normalize("NFKC", turn)).casefold().split())
    clauses = _CLAUSE_END.split(text)
    said = [at for at, clause in enumerate(clauses) if not is_courtesy(clause)]
    text = " ".join(clauses[said[0] : said[-1] + 1]) if said else text
    return text.removeprefix("please ").strip(" ,.!?¿¡、。").removesuffix(" please") + "?"


def terms_of(texts: Iterable[str]) -> Iterator[list[str]]:
    """Each text gives its English stems in order, or without spaces each kanji and each pair of characters."""
    stemmer = Stemmer.Stemmer("english", 50_000)  # A stemmer cannot be shared between threads.
    for text in texts:
        if text.isascii():
            words = _WORD.findall(_CAMEL_HUMP.sub(" ", text).lower())
        else:
            plain = unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", text)))
            words = [part for word in _WORD.findall(_CAMEL_HUMP.sub(" ", plain).casefold()) for part in _parts(word)]
        yield stemmer.stemWords([word for word in words if word not in _SKIPPED])


def _parts(word: str) -> list[str]:
    if not _IS_UNSPACED.match(word):
        return [word]
    parts = []
    for at, character in enumerate(word):
        pair = word[at : at + 2]
        if "\u3400" <= character <= "\u9fff":
            parts.append(character)
        if len(pair) == 2 and not _ONLY_HIRAGANA.fullmatch(pair):
            parts.append(pair)
    return parts


def related(term: str) -> list[tuple[str, int]]:
    """A table in the package has the stems of like meaning, each with its likeness in percent."""
    words = _related_table().get(term, "").split()
    written = [(stem, 85) for stem in _WRITTEN_AS.get(term, "").split()]
    return [*zip(words[::2], map(int, words[1::2]), strict=True), *written]


@cache
def _related_table() -> dict[str, str]:
    text = gzip.decompress(files(__package__).joinpath("related.txt.gz").read_bytes()).decode()
    return {term: rest for term, _, rest in (line.partition(" ") for line in text.splitlines())}
