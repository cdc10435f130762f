"""What a user can say about a table, and the error that asks them to."""

from dataclasses import dataclass

from explorer.limits import InputError

CHOICES = {
    "decimal": ("point", "comma"),
    "dates": ("day-first", "month-first"),
    "header": ("yes", "no"),
}


@dataclass(frozen=True)
class ReadOptions:
    """How to read a file. Whatever is None is worked out from the file."""

    sheet: str | None = None
    encoding: str | None = None
    delimiter: str | None = None
    decimal: str | None = None
    dates: str | None = None
    header: str | None = None

    def __post_init__(self) -> None:
        for option, choices in CHOICES.items():
            if (given := getattr(self, option)) not in (None, *choices):
                raise InputError(f"--{option} must be {' or '.join(choices)}, not {quoted(given)}.")


@dataclass(frozen=True)
class Columns:
    """The columns to use, each by name or by number from 1. Whatever is None is guessed."""

    x: str | None = None
    y: str | None = None
    label: str | None = None


class Ambiguous(InputError):
    """A cell with two readings. Setting the ReadOptions field `option` to a choice settles it."""

    def __init__(self, option: str, doubt: str) -> None:
        self.option, self.choices, self.doubt = option, CHOICES[option], doubt
        ways = " or ".join(f"--{option} {choice}" for choice in self.choices)
        super().__init__(f"{doubt} Say which with {ways}.")


class Hopeless(InputError):
    """A file that is damaged or past a limit, which no option mends."""


def quoted(text: object) -> str:
    """Users' text for a message: short, on one line, and free of control characters."""
    shown = "".join(char if char.isprintable() else " " for char in str(text)[:200]).strip()
    return f'"{shown}"' if len(shown) <= 40 else f'"{shown[:39]}…"'
