"""The words that mark a row as something other than data: statistics, units and column types."""

import re

TOTAL = re.compile(
    r"(?i)(grand |sub-? ?)?(totals?|totale|totaal|sum|summe|somme|suma|gesamt|insgesamt"
    r"|合计|合計|итого)( ?\(.*\)| all\b.*| général)?:?"
)
AVERAGE = re.compile(r"(?i)(average|avg|mean|median|mittelwert|moyenne|overall)\.?:?")
# Alone, one of these may be a name: Max, or SD for South Dakota.
_OTHER_STATISTIC = re.compile(
    r"(?i)(min(imum)?|max(imum)?|count|sd|st(andar)?d\.? ?(dev(iation)?)?|variance)\.?:?"
)
_COLUMN_TYPE = re.compile(
    r"<\w+(\[.*\])?>|[cdst]|continuous|discrete|nominal|ordinal|categor(y|ical)|factor|string|str"
    r"|text|char(acter)?|object|numeric|number|num|real|double|(float|u?int|[fiu])(8|16|32|64)"
    r"|float|int(eger)?|bool(ean)?|logical|date(time)?(64)?(\[.*\])?|time|cat",
    re.IGNORECASE,
)
_ORANGE_ROLE = re.compile(r"class|meta|ignore|weight|[cmiw]")
_UNIT = re.compile(
    r"[(\[].*[)\]]|.{0,6}[/%°$€£²³^].{0,6}|-+|in .*|[kcmµμnMG]?(m|g|s|l|L|N|V|A|W|J|Pa|Hz|mol|Wh)"
    r"|[KCh]|(?i:(milli|centi|kilo)?(sec(ond)?|met(er|re)|gram|lit(er|re)|volt|amp|watt|newton)s?"
    r"|(min(ute)?|hour|hr|day|week|month|year|yr|mile|lb|pound|dollar|euro|unit|ohm)s?"
    r"|deg(rees?)? ?[cf]?|celsius|kelvin|in|inch(es)?|ft|feet|oz|mph|rpm|ppm|bar|usd|eur|percent)"
)


def is_statistic(caption: str) -> bool:
    return bool(AVERAGE.fullmatch(caption) or _OTHER_STATISTIC.fullmatch(caption))


def are_units(cells: list[str]) -> bool:
    return _are_mostly(_UNIT, cells)


def are_column_types(cells: list[str]) -> bool:
    return _are_mostly(_COLUMN_TYPE, cells)


def are_column_roles(cells: list[str]) -> bool:
    """The third row of Orange's files, which marks the class."""
    return _are_mostly(_ORANGE_ROLE, cells)


def _are_mostly(pattern: re.Pattern[str], cells: list[str]) -> bool:
    filled = list(filter(None, cells))
    return sum(bool(pattern.fullmatch(cell[:200])) for cell in filled) > len(filled) / 2
