"""Some things in a question never matter: case, spacing, the marks around it and courtesy.

Courtesy is a closed list of phrases at either end. Anything else stays, invisible characters included, so no
instruction can hide in the part that is dropped.
"""

import re
import unicodedata

from groundedcache.domain.digest import digest
from groundedcache.domain.memo import text_memo
from groundedcache.text.lang.words import word_set

_OPENERS = r"""
    (?:hi|hello|hey|hiya|howdy|greetings|dear|good\ (?:morning|afternoon|evening|day))
        (?:\ (?:there|all|team|everyone|folks|again|assistant|support))?
    |excuse\ me|pardon(?:\ me)?|(?:i'm\ )?sorry(?:\ to\ (?:bother|trouble|disturb)\ you|\ to\ ask|\ for\ asking)?
    |(?:i\ have\ |i've\ got\ |just\ )?(?:a\ |one\ |another\ )?(?:more\ )?(?:quick\ |small\ |short\ |simple\ )?
        question(?:\ for\ you)?
    |quick\ one|(?:just\ |i'm\ |i\ am\ )(?:curious|wondering)|out\ of\ (?:curiosity|interest)|by\ the\ way|btw
    |(?:i\ )?hope\ you(?:'re|\ are)\ (?:doing\ )?well|if\ you\ don't\ mind(?:\ me\ asking|\ my\ asking)?|if\ i\ may
    |(?:can|could)\ you\ (?:please\ )?help(?:\ me)?|ok|okay|um+
    |hola|buenos\ días|buenas\ tardes|bonjour|hallo|guten\ tag|olá|bom\ dia|ciao|buongiorno|привет|здравствуйте
    |مرحبا|안녕하세요|你好|您好|こんにちは|こんばんは|おはようございます
"""
_THANKS = r"""
    (?:many\ )?thanks(?:\ a\ lot|\ so\ much|\ very\ much|\ again)?|thank\ you(?:\ so\ much|\ very\ much|\ kindly)?
    |thx|tia|cheers|(?:much|greatly)\ appreciated|(?:i\ |i'd\ )?(?:really\ )?appreciate\ (?:it|your\ help|the\ help)
    |(?:kind|best)\ regards|regards|have\ a\ (?:nice|good|great)\ day|if\ you\ (?:don't\ mind|can|could|would)
    |any\ help\ (?:is|would\ be)\ (?:much\ |greatly\ )?appreciated
    |(?:please\ )?let\ me\ know|please\ (?:help|advise)|please|pls|plz
    |(?:muchas\ )?gracias|por\ favor|merci(?:\ beaucoup)?|s'il\ (?:vous|te)\ plaît|danke|vielen\ dank|bitte|grazie
    |obrigad[oa]|bedankt|спасибо|пожалуйста|شكرا|감사합니다|谢谢
    |(?:どうも)?ありがとう(?:ございます)?|(?:どうぞ)?(?:よろしく)?お願い(?:いた)?します
"""
_GRATITUDE = rf"(?:{_THANKS})(?:\ in\ advance|\ for\ (?:your|the|any)\ (?:help|time))?"
_WOULD_YOU = r"(?:can|could|would|will)\ (?:you|u|someone|anyone)\ (?:please\ |kindly\ |possibly\ )?"
_REQUESTS = rf"""
    (?:{_WOULD_YOU})?(?:tell\ (?:me|us)|let\ (?:me|us)\ know|remind\ me)(?!\ (?:about|more|of|to|a|an)\b)
    |(?:{_WOULD_YOU})?(?:answer|help\ me\ with)(?:\ (?:this|the\ following|my))?(?:\ question)?(?=:)
    |would\ you\ mind\ telling\ me|(?:do\ you|does\ anyone|would\ you)\ (?:happen\ to\ )?know(?!\ (?:about|of)\b)
    |(?:i'd|i\ would|we'd|we\ would)\ (?:like|love)\ to\ (?:know|ask)
    |i\ (?:just\ )?(?:want|wanted|need)\ to\ (?:know|ask)
    |i\ was\ (?:just\ )?wondering(?:\ if\ you\ could)?|i\ wonder
    |(?:may|can|could)\ i\ (?:please\ )?ask(?=[:,]|\ wh|\ how)
    |please|pls|plz|kindly
"""
_ASKS = r"¿|(?:wh(?:at|o|om|ose|en|ere|y|ich)|how|can|could|would|do|does|did|is|are|please|i)\b"
_BREAK = r"(?:[,.!:;?…、。،]+\ ?|\ ?[-–—]+\ |\ ?—)"
_LEADING = re.compile(
    rf"""(?:{_OPENERS}|{_GRATITUDE})(?:{_BREAK}(?:but\ )?|\ (?:but\ )?(?={_ASKS}))
    |(?:{_REQUESTS})(?:[,:]\ ?|\ [-–—]+\ |\.\.\.\ ?|\ )
    |{_WOULD_YOU}(?=(?:explain|describe|list|summari[sz]e|name|show|give|tell)\b)
    |(?:すみません|すいません|恐れ入ります|失礼します|質問です|お尋ねします|教えて(?:ください|下さい))(?:が、?|[、。:!])|请问,?""",
    re.IGNORECASE | re.VERBOSE,
)
# With no punctuation before it, "thanks" may be what the question is about.
_TAKES_WORDS = "say said spell write wrote sing sang mean word song called give send for of with to is a the and or"
_NOT_AN_OBJECT = "".join(rf"(?<!\b{word})" for word in word_set(_TAKES_WORDS)) + r"(?<![:\"'])"
_TRAILING = re.compile(
    rf"""(?:(?<=[?.!。؟])\ ?|[,、،]\ ?|\ [-–—]+\ )¡?(?:{_GRATITUDE})[.,!?。\ ]*$
    |(?=\ [pmt]){_NOT_AN_OBJECT}\ (?:please|pls|plz|thx|(?:many\ )?thanks|thank\ you)(?:\ in\ advance)?[.!?]*$
    |(?:(?<=[?.!。])|(?<=thanks)|(?<=you)|(?<=advance)|(?<=please))\ ?(?::-?\)|[🙂😊🙏😀👍]+)$
    |[を、]?(?:教えて(?:ください|下さい|もらえますか|いただけますか|くれますか)?|ご教示ください)[。!?]*$""",
    re.IGNORECASE | re.VERBOSE,
)
_LONGEST_COURTESY = 80
_MOST_COURTESIES = 6

_LOOK_ALIKES = str.maketrans("‘’“”\u200b\ufeff", "''\"\"  ")
_WIDTH_VARIANTS = re.compile(r"[\uff01-\uff9f]+")
_IDLE_SPACE = re.compile(r" (?=[,;:?!] )|(?<=[、-ヿ一-鿿]) | (?=[、-ヿ一-鿿])")
_TIGHT_COMMA = re.compile(r",(?=[A-Za-z])")
_NOT_A_WORD = re.compile(r"\W+")
_CODE = re.compile(r"(`[^`]+`)")
_CLOSERS = " ?!.…。؟۔।॥։።፧។။"
_OPENING_MARKS = str.maketrans("", "", "¿¡")
_GREEK_QUESTION_MARK = re.compile(r"(?<=[Ά-ώ]) ?;(?!.)")


def question_key(question: str) -> str:
    """Questions that differ only in case, spacing and courtesy have one key. Code in backticks is kept as typed."""
    return digest(bare(question).replace("İ", "i").lower(), *_CODE.findall(question))


def same_words(one: str, other: str) -> bool:
    """Courtesy counts here: it does not change the question, but a retriever reads it."""
    first, second = (_NOT_A_WORD.sub("", _tidy(text).replace("İ", "i").lower()) for text in (one, other))
    return first == second


@text_memo(512, longest=1000)
def bare(question: str) -> str:
    """A bare question is in its own case and evenly spaced, with no courtesy or closing punctuation."""
    text = _tidy(question).removeprefix("¡")
    for _ in range(_MOST_COURTESIES):
        shorter = _without_courtesy(text)
        if shorter == text or not shorter.strip(_CLOSERS):
            break
        text = shorter
    return _without_closers(text.translate(_OPENING_MARKS).lstrip())


def _tidy(text: str) -> str:
    if not text.isascii():
        # Full NFKC would also turn 10² into 102.
        text = _WIDTH_VARIANTS.sub(lambda run: unicodedata.normalize("NFKC", run[0]), text)
        text = unicodedata.normalize("NFC", text).translate(_LOOK_ALIKES)
        text = _GREEK_QUESTION_MARK.sub("?", text.rstrip())
    return _TIGHT_COMMA.sub(", ", _IDLE_SPACE.sub("", " ".join(text.split())))


def _without_courtesy(text: str) -> str:
    if opening := _LEADING.match(text):
        return text[opening.end() :]
    closing = _TRAILING.search(text, max(0, len(text) - _LONGEST_COURTESY))
    return text[: closing.start()] if closing else text


def _without_closers(text: str) -> str:
    """Marks that are the subject stay, as in `5!` and `cd ..`."""
    body = text.rstrip(_CLOSERS)
    marks = text[len(body) :].removesuffix("?").rstrip()
    is_subject = marks.startswith(" ") or (marks.startswith("!") and body[-1:].isdigit())
    return body + marks if is_subject or not body else body
