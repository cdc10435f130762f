"""What a step asks for and what a student answered, to and from their entries in a file."""

from dataclasses import asdict
from typing import Any

from explorer.document.asks import (
    Ask,
    ChoiceAsk,
    Expected,
    NumberAsk,
    Option,
    PositionAsk,
    Response,
    TextAsk,
)
from explorer.files.scenes.schema import (
    AskEntry,
    AttemptEntry,
    ChoiceEntry,
    ExpectedEntry,
    NumberEntry,
    PositionEntry,
)

_RESPONSE_KEYS = {"number": float, "choice": int, "text": str, "position": tuple}


def read_ask(entry: AskEntry) -> Ask:
    match entry:
        case NumberEntry():
            return NumberAsk(_read_expected(entry))
        case ChoiceEntry():
            options = (Option(each.text, each.right, each.feedback) for each in entry.options)
            return ChoiceAsk(tuple(options))
        case PositionEntry():
            return PositionAsk(_read_expected(entry.x), _read_expected(entry.y))
    return TextAsk()


def ask_entry(ask: Ask) -> dict[str, Any]:
    match ask:
        case NumberAsk():
            return {"kind": "number"} | (asdict(ask.expected) if ask.expected else {})
        case ChoiceAsk():
            options = [{"text": each.text} | _filled_fields(each) for each in ask.options]
            return {"kind": "choice", "options": options}
        case PositionAsk():
            return {"kind": "position"} | _filled_fields(ask)
    return {"kind": "text"}


def read_response(entry: AttemptEntry) -> Response | None:
    responses = (getattr(entry, key) for key in _RESPONSE_KEYS)
    return next((response for response in responses if response is not None), None)


def response_entry(response: Response | None) -> dict[str, Any]:
    return {key: response for key, kind in _RESPONSE_KEYS.items() if isinstance(response, kind)}


def _read_expected(entry: NumberEntry | ExpectedEntry | None) -> Expected | None:
    if entry is None or entry.value is None:
        return None
    return Expected(entry.value, entry.within)


def _filled_fields(owner: Option | PositionAsk) -> dict[str, Any]:
    return {name: value for name, value in asdict(owner).items() if value}
