"""`{clock}` leaves the time of day out of a request's scope, and keeps the date in it.

Nothing here reads a date, so the date may be in any language and calendar. A time that is not recognised stays in the
scope, which costs a miss. The words below are those that the Unicode CLDR writes in and beside a time.
"""

import re

_DAY_PERIODS = (
    "上午 下午 凌晨 清晨 早上 中午 晚上 上晝 下晝 午前 午後 오전 오후 ص م صبح شام π.μ μ.μ дп пп ÖÖ ÖS SA CH PG PTG "
    "AN ANW WD WB GH GD HH EA p.d m.d ap ip fm em de du dop odp ጥዋት ከሰዓት ቅ.ቀ ድ.ቀ পূৰ্বাহ্ন অপৰাহ্ন"
)
_AM_PM = r"[AaPp]\.?\s?[Mm]"
_PERIOD = f"(?:{_AM_PM}|{'|'.join(map(re.escape, _DAY_PERIODS.split()))})"
_BEFORE, _AFTER = rf"(?:(?<![A-Za-z]){_PERIOD}\.?\s?)?", rf"(?:\s?{_PERIOD}(?![^\W\d]))?"

_SPELLINGS = (
    r"\d\d?[:：]\d\d(?:[:：]\d\d(?:[.,]\d{1,9})?)?",
    r"\d\d?\s?(?:[h時时点點시]|นาฬิกา|ໂມງ)\s?\d\d?(?![/.-]?\d)"
    r"(?:\s?(?:min|m|分|분|นาที|ນາທີ)(?:\s?\d\d?\s?(?:s|秒|초|วินาที|ວິນາທີ))?(?![a-z]))?",
    rf"\d\d?(?:\.\d\d){{0,2}}(?=\s?{_AM_PM}\b)",
    r"(?<=\d{8}T)\d{4}(?:\d\d)?",
)
_TIME = re.compile(rf"{_BEFORE}(?<![\d+])(?<!\d[:：])(?:{'|'.join(_SPELLINGS)}){_AFTER}")
_DOTTED = re.compile(rf"{_BEFORE}(?<![\d.])(\d\d?(?:\.\d\d){{1,2}})(?!\.?\d){_AFTER}")
_NUMBER = re.compile(r"\d+")
_NEAR = 32


def time_of_day(text: str, start: int, end: int) -> tuple[int, int] | None:
    """The first time of day between `start` and `end` is found with its seconds and its word for AM or PM."""
    if found := _TIME.search(text, start, end):
        return found.span()
    # "14.05" may also be a date. So it is a time only if a date stands beside it, and of two it is the later.
    if not (first := _DOTTED.search(text, start, end)):
        return None
    found = _DOTTED.search(text, first.end(), min(end, first.end() + _NEAR)) or first
    around = f"{text[max(start, found.start() - _NEAR) : found.start()]} {text[found.end() : end][:_NEAR]}"
    hour, *others = map(int, found[1].split("."))
    is_time = hour < 24 and max(others) < 60 and len(others) <= first[1].count(".")
    return found.span() if is_time and len(_NUMBER.findall(around)) >= 2 else None
