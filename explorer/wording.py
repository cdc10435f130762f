"""Numbers as a textbook prints them."""

import math
from collections.abc import Iterable, Sequence

_RAISED = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
NO_NUMBER = "–"


def number(value: float, digits: int = 6) -> str:
    """At most `digits` significant digits and one decimal fewer, without trailing zeros."""
    if not math.isfinite(value):
        return NO_NUMBER if math.isnan(value) else "∞" if value > 0 else "−∞"
    if value == 0:
        return "0"
    power = math.floor(math.log10(abs(value)))
    if -3 <= power < 7:
        decimals = max(min(digits - 1 - power, digits - 1), 0, min(digits, 3) - 1 - power)
        text = f"{value:,.{decimals}f}" if power > 3 else f"{value:.{decimals}f}"
        text = text.rstrip("0").rstrip(".") if "." in text else text
    else:
        mantissa, exponent = f"{value:.{min(digits, 4) - 1}e}".split("e")
        mantissa = mantissa.rstrip("0").rstrip(".") if "." in mantissa else mantissa
        text = {"1": "", "-1": "-"}.get(mantissa, mantissa + "×") + power_of_ten(int(exponent))
    return text.replace("-", "−")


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
    """Such as "1 + 2x − x²". Zero terms are left out."""
    terms = []
    for weight, name in zip(weights, names, strict=True):
        if weight:
            size = number(abs(weight))
            gap = " " if "10" in size and not size[-1].isdecimal() else ""
            term = size if name == "1" else name if size == "1" else size + gap + name
            terms.append(("− " if weight < 0 else "+ ") + term)
    text = " ".join(terms[:most] + ["+ …"] * (len(terms) > most)) or "+ 0"
    return text[2:] if text[0] == "+" else "−" + text[2:]


def count(amount: int, noun: str, plural: str = "") -> str:
    return f"{amount:,} {noun if amount == 1 else plural or noun + 's'}"


def rounded(value: float, digits: int) -> float:
    return float(f"{value:.{digits}g}")
