"""An answer to a question about today or now must not outlive the day, and the asker's time zone is not known.

Midnight comes somewhere only on a quarter of an hour. So such an answer serves until the next one.
"""

import re

from groundedcache.domain.entry import Entry

_QUARTER_OF_AN_HOUR = 900
_READ_CHARACTERS = 2000
# Words that point at the time of asking are a closed class in each language.
_NOW = re.compile(
    r"""\b(?:today|to-?night|tonite|tomorrow|tmrw|yesterday|now|currently|at\ (?:the\ moment|present)|still\ open
        |(?:this|next|last)\ (?:morning|afternoon|evening|night|week|weekend|month|year)|current\ (?:time|date)
        |what\ (?:time|day|date|year)\ is\ it|what(?:'s|\ is)\ the\ (?:time|date)(?!\ \w)
        |heute|heutige\w*|morgen|übermorgen|gestern|jetzt|derzeit|zurzeit|momentan|(?:diese|nächste)[nsm]?\ woche\w*
        |aujourd'hui|demain|hier\ soir|maintenant|actuellement|en\ ce\ moment|ce\ (?:soir|matin|week-end)|cette\ semaine
        |hoy|mañana|ayer|ahora|actualmente|esta\ (?:noche|noite|tarde|semana)|hoje|amanhã|ontem|agora|atualmente
        |oggi|domani|ieri|adesso|stasera|vandaag|vanavond|gisteren|i\ ?dag|imorgon|dzisiaj|dziś|jutro|wczoraj|teraz
        |dnes|zítra|astăzi|azi|mâine|tänään|huomenna|bugün\w*|yarın\w*|şimdi|şu\ an\w*|σήμερα|αύριο|τώρα
        |сегодня\w*|завтра|вчера|сейчас|сьогодні|зараз|اليوم|غدا|الآن|امروز|היום|מחר|עכשיו|आज
        |hari\ ini|besok|sekarang|hôm\ nay|ngày\ mai|bây\ giờ)\b
    |今[日天晩晚夜朝週周月年、はの何す]|本日|明[日天]|昨[日天]|[现現]在|目前
    |오늘|내일|어제|지금|현재|이번\ 주
    |วันนี้|พรุ่งนี้|ตอนนี้""",
    re.IGNORECASE | re.VERBOSE,
)


def has_lapsed(entry: Entry, asked: str, now: float) -> bool:
    """It lapses if either question is about the time of asking, and a day may have ended since it was written."""
    if entry.created // _QUARTER_OF_AN_HOUR == now // _QUARTER_OF_AN_HOUR:
        return False
    questions = {entry.query.question[-_READ_CHARACTERS:], asked[-_READ_CHARACTERS:]}
    return any(_NOW.search(question.replace("’", "'")) for question in questions)
