"""Numbers as a textbook prints them."""

import math
import re
from collections.abc import Iterable, Sequence

_RAISED = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_TYPED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻−", "0123456789--", ",")
_PLAIN_POWERS = range(-3, 7)  # numbers of these sizes are written without a power of ten
_MOST_ZEROS = 3  # a long number may end in this many zeros before it takes a power of ten
_ALL_DIGITS = 17  # enough to tell any two floats apart
NO_NUMBER = "–"


def number(value: float, digits: int = 6) -> str:
    """At most `digits` significant digits and one decimal fewer, without trailing zeros."""
    if not math.isfinite(value):
        return NO_NUMBER if math.isnan(value) else "∞" if value > 0 else "−∞"
    if value == 0:
        return "0"
    power = math.floor(math.log10(abs(value)))
    if power not in _PLAIN_POWERS:
        return _scientific(value, min(digits, 4))
    decimals = max(min(digits - 1 - power, digits - 1), 0, min(digits, 3) - 1 - power)
    return _fixed(value, decimals)


def number_within(value: float, error: float) -> str:
    """As `number`, with more digits where it takes them to come within `error` of the value."""
    text = number(value)
    if value == 0 or not math.isfinite(value):
        return text
    power = math.floor(math.log10(abs(value)))
    for digits in range(4, _ALL_DIGITS + 1):
        if not abs(_read(text) - value) > error:
            break
        if _PLAIN_POWERS.start <= power < max(digits + _MOST_ZEROS, _PLAIN_POWERS.stop):
            text = _fixed(value, max(digits - 1 - power, 0))
        else:
            text = _scientific(value, digits)
    return text


def _fixed(value: float, decimals: int) -> str:
    text = f"{value:,.{decimals}f}" if abs(value) >= 10_000 else f"{value:.{decimals}f}"
    return _trimmed(text).replace("-", "−")


def _scientific(value: float, digits: int) -> str:
    mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
    mantissa = _trimmed(mantissa)
    factor = {"1": "", "-1": "-"}.get(mantissa, mantissa + "×")
    return factor.replace("-", "−") + power_of_ten(int(exponent))


def _trimmed(text: str) -> str:
    return text.rstrip("0").rstrip(".") if "." in text else text


def _read(text: str) -> float:
    """The value that a printed number stands for."""
    text = re.sub("^(−?)(?=10[⁻⁰¹²³⁴-⁹])", r"\g<1>1×", text).replace("×10", "e")
    return float(text.translate(_TYPED))


def power_of_ten(exponent: int) -> str:
    return "10" + str(exponent).translate(_RAISED)


def vector(values: Iterable[float], digits: int = 6, most: int = 4) -> str:
    entries = list(values)
    if len(entries) == 1:
        return number(entries[0], digits)
    texts = [number(entry, digits).replace(",", "\u202f") for entry in entries[:most]]
    return "(" + ", ".join(texts + ["…"] * (len(entries) > most)) + ")"


def percent(share: float) -> str:
    """Never rounds a fit with errors up to 100%."""
    rounded = min(round(100 * share, 1), 100 if share >= 1 else 99.9)
    return f"{rounded:g}%"


def indexed(letter: str, index: int) -> str:
    return letter + str(index).translate(_LOWERED)


def polynomial(weights: Iterable[float], names: Sequence[str], most: int = 4) -> str:
    """Such as "1 + 2x − x²", to six digits. For a fitted curve, use `labs.formula` instead."""
    terms = [(number(weight), name) for weight, name in zip(weights, names, strict=True) if weight]
    text = sum_of_terms([term[0] for term in terms[:most]], [term[1] for term in terms[:most]])
    return text + " + …" if len(terms) > most else text


def sum_of_terms(weights: Sequence[str], names: Sequence[str]) -> str:
    """Printed weights times named features, added up. Zero terms are left out."""
    terms = []
    for weight, name in zip(weights, names, strict=True):
        if weight != "0":
            size = weight.removeprefix("−")
            gap = "" if size[-1].isdecimal() else " "
            term = size if name == "1" else name if size == "1" else size + gap + name
            terms.append(("+ " if size == weight else "− ") + term)
    text = " ".join(terms) or "+ 0"
    return text[2:] if text[0] == "+" else "−" + text[2:]


def count(amount: int, noun: str, plural: str = "") -> str:
    return f"{amount:,} {noun if amount == 1 else plural or noun + 's'}"


def rounded(value: float, digits: int) -> float:
    return float(f"{value:.{digits}g}")
