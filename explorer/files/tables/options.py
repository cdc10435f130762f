"""What a user can say about a table, and the error that asks them to."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from explorer.core.errors import InputError
from explorer.core.formatting import flag

CHOICES = {
    "decimal": ("point", "comma"),
    "dates": ("day-first", "month-first"),
    "header": ("yes", "no"),
    "points_in": ("rows", "columns"),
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
    points_in: str | None = None
    missing: str | None = None  # the cells that mean a gap, parted by commas

    def __post_init__(self) -> None:
        for option, choices in CHOICES.items():
            if getattr(self, option) not in (None, *choices):
                raise InputError(f"{flag(option)} must be {' or '.join(choices)}.")


@dataclass(frozen=True)
class Columns:
    """The columns to use: as typed (a name or a number from 1), as an index, or None to guess."""

    x: str | int | None = None
    y: str | int | None = None
    label: str | int | None = None


class Ambiguous(InputError):
    """A table with two readings. Setting the ReadOptions field `option` settles it."""

    def __init__(self, option: str, doubt: str) -> None:
        self.option = option
        self.doubt = doubt
        ways = " or ".join(f"{flag(option)} {choice}" for choice in CHOICES[option])
        super().__init__(f"{doubt} Say which with {ways}.")

    def __reduce__(self) -> tuple[type, tuple[str, str]]:
        return Ambiguous, (self.option, self.doubt)


class UnreadableFile(InputError):
    """A file that is damaged or past a limit, which no option mends."""


class PastLimit(UnreadableFile):
    """A file that is too large, packed or unpacked."""


@contextmanager
def refusing_damage(what: str) -> Iterator[None]:
    """Libraries raise errors of every kind on a damaged file. Each becomes one refusal."""
    try:
        yield
    except (InputError, ImportError, KeyboardInterrupt, SystemExit, GeneratorExit):
        raise
    except BaseException as error:  # a panic in calamine is no Exception
        raise UnreadableFile(
            f"The file is not a readable {what}. It may be cut short or damaged."
        ) from error


def quoted(text: object) -> str:
    """Users' text for a message: short, on one line, and free of control characters."""
    shown = "".join(char if char.isprintable() else " " for char in str(text)[:200]).strip()
    return f'"{shown}"' if len(shown) <= 40 else f'"{shown[:39]}…"'
