"""Conditions on a scene's numbers, which challenges and captions state. Nothing is evaluated."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, cast

from explorer.core import limits
from explorer.core.errors import InputError

Compare = Literal["<", "<=", "=", "!=", ">=", ">"]
Facts = Mapping[str, Any]  # by key: numbers, lists of numbers, words and switches

DEFAULT_TOLERANCE = 1e-6
MAX_NUMBER = 1e150  # the product of two is still finite

_MAX_LENGTH = limits.NAME_LENGTH
_KEY = r"[A-Za-z_]\w*"
_NUMBER = r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?"
_CONDITION = re.compile(
    rf"(?P<key>{_KEY}(?:\[\d{{1,3}}\])?) ?(?P<compare><=|>=|!=|<|>|=) ?"
    rf"(?:(?P<number>{_NUMBER})(?: ?\* ?(?P<of>{_KEY}))?|(?P<word>[A-Za-z_][-\w]*))"
    rf"(?: within (?P<within>{_NUMBER}))?"
)
_ENTRY = re.compile(rf"({_KEY})\[(\d{{1,3}})\]")
_SWITCHES = {"true": True, "false": False}
_PLAIN_SIGNS = str.maketrans({"≤": "<=", "≥": ">=", "≠": "!=", "−": "-", "×": "*"})


@dataclass(frozen=True)
class Condition:
    """Compares the fact called `key` with `value`, or with `value` times the fact called `of`."""

    key: str
    compare: Compare
    value: float | str | bool
    within: float = DEFAULT_TOLERANCE  # numbers this near count as equal
    of: str = ""

    @classmethod
    def parse(cls, text: str) -> "Condition":
        """Reads "sse <= 0.2", "step < 0.5 * step_limit", "status = ok" or "as_written"."""
        plain = " ".join(text.translate(_PLAIN_SIGNS).split())
        if len(plain) > _MAX_LENGTH:
            raise InputError(f"A condition has at most {_MAX_LENGTH} characters.")
        if re.fullmatch(_KEY, plain):
            return cls(plain, "=", value=True)
        match = _CONDITION.fullmatch(plain)
        if match is None or not _is_usable(match):
            raise InputError(f"{plain!r} is not a condition, such as 'sse <= 0.2'.")
        key = match["key"]
        compare = cast(Compare, match["compare"])
        within = abs(float(match["within"] or DEFAULT_TOLERANCE))
        word = match["word"]
        if word is None:
            return cls(key, compare, float(match["number"]), within, match["of"] or "")
        if compare in ("=", "!="):
            return cls(key, compare, _SWITCHES.get(word, word), within)
        return cls(key, compare, 1.0, within, of=word)  # words have no order, so it is a key

    def __str__(self) -> str:
        """As `parse` reads it."""
        if self.compare == "=" and self.value is True:
            return self.key
        if isinstance(self.value, bool):
            return f"{self.key} {self.compare} {str(self.value).lower()}"
        if isinstance(self.value, str):
            return f"{self.key} {self.compare} {self.value}"
        text = f"{self.key} {self.compare} {_shortest(self.value)}"
        if self.of:
            text += f" * {self.of}"
        if self.within != DEFAULT_TOLERANCE:
            text += f" within {_shortest(self.within)}"
        return text

    @property
    def keys(self) -> tuple[str, ...]:
        """The facts that it needs."""
        return tuple(key.partition("[")[0] for key in (self.key, self.of) if key)

    def holds(self, facts: Facts) -> bool:
        """It fails where a fact is missing."""
        actual = fact(facts, self.key)
        if actual is None:
            return False
        if isinstance(self.value, str | bool):
            return (actual == self.value) == (self.compare == "=")
        unit = fact(facts, self.of) if self.of else 1
        if not isinstance(actual, int | float) or not isinstance(unit, int | float):
            return False
        at_most = actual <= self.value * unit + self.within
        at_least = actual >= self.value * unit - self.within
        outcomes = {
            "<": at_most and not at_least,
            "<=": at_most,
            "=": at_most and at_least,
            "!=": at_most != at_least,
            ">=": at_least,
            ">": at_least and not at_most,
        }
        return bool(outcomes[self.compare])


def all_hold(conditions: Iterable[Condition], facts: Facts) -> bool:
    return all(condition.holds(facts) for condition in conditions)


def fact(facts: Facts, key: str) -> Any:
    """`weights[1]` is an entry of a list, from 0, and a list of one number is that number."""
    if entry := _ENTRY.fullmatch(key):
        values = facts.get(entry[1])
        index = int(entry[2])
        is_there = isinstance(values, list | tuple) and index < len(values)
        return facts[entry[1]][index] if is_there else None
    value = facts.get(key)
    if isinstance(value, list | tuple) and len(value) == 1:
        return value[0]
    return value


def _is_usable(match: re.Match[str]) -> bool:
    """Its numbers must fit in a file, and "a < b-1" is no subtraction."""
    numbers = [float(match[name] or 0) for name in ("number", "within")]
    is_ordered = match["compare"] not in ("=", "!=")
    subtracts = is_ordered and "-" in (match["word"] or "")
    return max(map(abs, numbers)) <= MAX_NUMBER and not subtracts


def _shortest(number: float) -> str:
    return repr(float(number)).removesuffix(".0")
