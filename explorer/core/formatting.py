"""Numbers as a textbook prints them."""

import contextlib
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from contextvars import ContextVar

_SUPERSCRIPTS = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_TO_ASCII = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻−", "0123456789--", ",")
_PLAIN_POWERS = range(-3, 7)  # numbers of these sizes are written without a power of ten
_LONG = 10_000  # from this size on, a number has its thousands set off
_MAX_ZEROS = 3  # a long number may end in this many zeros before it takes a power of ten
_MIN_DIGITS = 3  # significant ones, which even a number such as 0.00123 keeps
_MANTISSA_DIGITS = 4  # before a power of ten, which takes room of its own
_ALL_DIGITS = 17  # enough to tell any two floats apart
DIGITS = 6  # unless the user chooses otherwise
NO_NUMBER = "–"

_usual_digits = ContextVar("usual_digits", default=DIGITS)


@contextlib.contextmanager
def at_most(digits: int) -> Iterator[None]:
    """Within the block, numbers that ask for no digits of their own get no more than these."""
    token = _usual_digits.set(min(digits, DIGITS))
    try:
        yield
    finally:
        _usual_digits.reset(token)


def usual_digits() -> int:
    return _usual_digits.get()


def number(value: float, digits: int | None = None) -> str:
    """At most `digits` significant digits and one decimal fewer, without trailing zeros."""
    digits = digits or usual_digits()
    if math.isnan(value):
        return NO_NUMBER
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    if value == 0:
        return "0"
    power = math.floor(math.log10(abs(value)))
    if power not in _PLAIN_POWERS:
        return _scientific(value, _mantissa_digits(digits))
    decimals = digits - 1 - max(power, 0)
    decimals_for_small_numbers = min(digits, _MIN_DIGITS) - 1 - power
    return _fixed(value, max(decimals, decimals_for_small_numbers, 0))


def comparable_numbers(values: Sequence[float], digits: int) -> list[str]:
    """As `number`, but beside one that takes a power of ten, other long ones take one too."""
    finite_sizes = [abs(value) for value in values if math.isfinite(value)]
    has_power = max(finite_sizes, default=0) >= 10**_PLAIN_POWERS.stop
    texts = []
    for value in values:
        is_long = math.isfinite(value) and abs(value) >= _LONG
        if has_power and is_long:
            texts.append(_scientific(value, _mantissa_digits(digits)))
        else:
            texts.append(number(value, digits))
    return texts


def number_within(value: float, error: float) -> str:
    """As `number`, with more digits where it takes them to come within `error` of the value."""
    text = number(value)
    if value == 0 or not math.isfinite(value):
        return text
    power = math.floor(math.log10(abs(value)))
    for digits in range(_MANTISSA_DIGITS, _ALL_DIGITS + 1):
        if not abs(_read(text) - value) > error:
            break
        if _PLAIN_POWERS.start <= power < max(digits + _MAX_ZEROS, _PLAIN_POWERS.stop):
            text = _fixed(value, max(digits - 1 - power, 0))
        else:
            text = _scientific(value, digits)
    return text


def _fixed(value: float, decimals: int) -> str:
    text = f"{value:,.{decimals}f}" if abs(value) >= _LONG else f"{value:.{decimals}f}"
    return _trimmed(text).replace("-", "−")


def _mantissa_digits(digits: int) -> int:
    return digits if digits > DIGITS else min(digits, _MANTISSA_DIGITS)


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
    return float(text.translate(_TO_ASCII))


def power_of_ten(exponent: int) -> str:
    return "10" + str(exponent).translate(_SUPERSCRIPTS)


def vector(values: Iterable[float], digits: int | None = None, most: int = 4) -> str:
    """Thousands are set off by thin spaces, since commas part the entries."""
    entries = list(values)
    if len(entries) == 1:
        return number(entries[0], digits)
    texts = [number(entry, digits).replace(",", "\u202f") for entry in entries[:most]]
    if len(entries) > most:
        texts.append("…")
    return f"({', '.join(texts)})"


def percent(share: float) -> str:
    """Never rounds a fit with errors up to 100%."""
    rounded = min(round(100 * share, 1), 100 if share >= 1 else 99.9)
    return f"{rounded:g}%"


def indexed(letter: str, index: int) -> str:
    """Such as "w₁"."""
    return letter + str(index).translate(_SUBSCRIPTS)


def polynomial(weights: Iterable[float], names: Sequence[str], most: int = 4) -> str:
    """Such as "1 + 2x − x²", to six digits. A fitted curve needs `polynomial_formula`."""
    terms = [(number(weight), name) for weight, name in zip(weights, names, strict=True) if weight]
    text = sum_of_terms([term[0] for term in terms[:most]], [term[1] for term in terms[:most]])
    return text + " + …" if len(terms) > most else text


def sum_of_terms(weights: Sequence[str], names: Sequence[str]) -> str:
    """Printed weights times named features, added up. Zero terms are left out."""
    text = ""
    for weight, name in zip(weights, names, strict=True):
        if weight == "0":
            continue
        negative = weight.startswith("−")
        term = _product(weight.removeprefix("−"), name)
        if text:
            text += f" − {term}" if negative else f" + {term}"
        else:
            text = f"−{term}" if negative else term
    return text or "0"


def _product(factor: str, name: str) -> str:
    if name == "1":
        return factor
    if factor == "1":
        return name
    gap = "" if factor[-1].isdecimal() else " "  # after an exponent
    return factor + gap + name


def count(amount: int, noun: str, plural: str = "") -> str:
    """Such as "1 point" or "1,200 points"."""
    if amount != 1:
        noun = plural or noun + "s"
    return f"{amount:,} {noun}"


def flag(name: str) -> str:
    """The command-line option for a name, such as "--test-share"."""
    return "--" + name.replace("_", "-")


def rounded(value: float, digits: int) -> float:
    """To this many significant digits."""
    return float(f"{value:.{digits}g}")


def round_step(minimum: float) -> float:
    """The first of …, 0.5, 1, 2, 5, 10, … that is at least the minimum, give or take rounding."""
    decade = 10.0 ** math.floor(math.log10(minimum or 1.0))
    steps = (decade * factor for factor in (1, 2, 5, 10))
    return next(step for step in steps if step >= minimum * 0.999)
