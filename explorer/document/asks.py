"""What a step asks a student to commit to: a number, a choice, a text or a place on the canvas."""

from dataclasses import dataclass

from explorer.core import formatting
from explorer.core.table import exact_text

Position = tuple[float, float]
Response = float | int | str | Position  # a choice's is the index of its option


@dataclass(frozen=True)
class Expected:
    """A right value. A readout's is taken from the step as written, with its answer shown."""

    value: float | str  # a number, or the key of a readout
    within: float = 0.0


@dataclass(frozen=True)
class NumberAsk:
    expected: Expected | None = None


@dataclass(frozen=True)
class Option:
    text: str
    right: bool = False
    feedback: str = ""  # why it is right or wrong


@dataclass(frozen=True)
class ChoiceAsk:
    options: tuple[Option, ...] = ()


@dataclass(frozen=True)
class TextAsk:
    """Only a person can mark it."""


@dataclass(frozen=True)
class PositionAsk:
    """A coordinate with no right value may be anywhere."""

    x: Expected | None = None
    y: Expected | None = None


Ask = NumberAsk | ChoiceAsk | TextAsk | PositionAsk


def expected_values(ask: Ask | None) -> tuple[Expected | None, ...]:
    """One for each number in its response."""
    if isinstance(ask, NumberAsk):
        return (ask.expected,)
    return (ask.x, ask.y) if isinstance(ask, PositionAsk) else ()


def has_right_answer(ask: Ask | None) -> bool:
    """A text has none, nor has a poll, nor any question in a student's copy."""
    if isinstance(ask, ChoiceAsk):
        return any(option.right for option in ask.options)
    return any(expected_values(ask))


def accepts(ask: Ask | None, response: Response | None) -> bool:
    """Whether the response is of the kind that is asked for."""
    match ask:
        case NumberAsk():
            return isinstance(response, float)
        case ChoiceAsk():
            return isinstance(response, int) and 0 <= response < len(ask.options)
        case TextAsk():
            return isinstance(response, str)
        case PositionAsk():
            return isinstance(response, tuple)
    return False


def response_text(ask: Ask | None, response: Response) -> str:
    if isinstance(ask, ChoiceAsk) and isinstance(response, int):
        return ask.options[response].text
    if isinstance(response, tuple):
        return formatting.vector(response)
    return response if isinstance(response, str) else exact_text(response)
