"""A lesson's texts: LaTeX between dollar signs, quoted numbers, and the cases where they hold."""

import re
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from explorer.core import formatting
from explorer.document.conditions import Condition, Facts, all_hold

EXAMPLE_CHANGED = "The example has changed, so this step's words no longer hold. R restores it."

_JOINER = "\u2060"  # invisible, and so it keeps apart two signs that would be read together
_PLACEHOLDER = re.compile(r"\{(\w+(?:\[\d{1,3}\])?)\}")
# As in Pandoc, a formula touches both its signs and no digit follows, so "$5 or $10" is text.
_FORMULA = re.compile(r"(?<!\\)\$(?=\S)((?:\\.|[^\\$\n])+)(?<=\S)\$(?!\d)")


class Span(NamedTuple):
    """A stretch of plain text, or one formula's LaTeX."""

    text: str
    is_formula: bool = False


@dataclass(frozen=True)
class Case:
    text: str
    when: tuple[Condition, ...] = ()  # all must hold


# One text that always holds, or cases, of which the first that holds is shown.
Passage = str | tuple[Case, ...]


def cases_of(passage: Passage) -> tuple[Case, ...]:
    return (Case(passage),) if isinstance(passage, str) else passage


def chosen_text(passage: Passage, facts: Facts) -> str | None:
    """None if no case holds."""
    holding = (case.text for case in cases_of(passage) if all_hold(case.when, facts))
    return next(holding, None)


def quotable(passage: Passage, quotes: Container[str]) -> Passage:
    """Without the cases that quote a missing number. A single text shows a dash in its place."""
    if isinstance(passage, str):
        return passage
    return tuple(case for case in passage if all(key in quotes for key in quoted_keys(case.text)))


def spans_of(text: str) -> list[Span]:
    r"""Outside formulas, `\$` is a dollar sign and all else is itself."""
    spans = []
    for index, part in enumerate(_FORMULA.split(text)):
        is_formula = index % 2 == 1
        if part:
            spans.append(Span(part if is_formula else part.replace(r"\$", "$"), is_formula))
    return spans


def escaped(plain: str) -> str:
    """The text that shows just these characters, with no formula."""
    return plain.replace("$", r"\$")


def from_format_1(text: str) -> str:
    """There a dollar sign opened no formula, and {key[0]} quoted nothing."""

    def kept_plain(match: re.Match[str]) -> str:
        return match[0].replace("[", _JOINER + "[")

    return escaped(_PLACEHOLDER.sub(kept_plain, text))


def formulas_in(texts: Iterable[str]) -> list[str]:
    spans = (span for text in texts for span in spans_of(text))
    return list(dict.fromkeys(span.text for span in spans if span.is_formula))


def quoted_keys(text: str) -> list[str]:
    plain_spans = (span for span in spans_of(text) if not span.is_formula)
    return [key for span in plain_spans for key in _PLACEHOLDER.findall(span.text)]


def filled(text: str, quotes: Mapping[str, str]) -> str:
    """Each {key} outside the formulas becomes its quote. Nothing in the text is evaluated."""

    def quote(match: re.Match[str]) -> str:
        return quotes.get(match[1], formatting.NO_NUMBER)

    result = ""
    follows_formula = False
    for span in spans_of(text):
        part = f"${span.text}$" if span.is_formula else escaped(_PLACEHOLDER.sub(quote, span.text))
        # A quote must not undo the formula beside it, as the digits would in "$w=${slope}".
        if (follows_formula and part[:1].isdecimal()) or (span.is_formula and result[-1:] == "\\"):
            result += _JOINER
        result += part
        follows_formula = span.is_formula
    return result
