"""What the window and its worker send each other, over pipes that only they hold."""

import pickle
import struct
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from explorer.figures import Report
from explorer.labs.lab import Fit
from explorer.maths.arrays import Indices
from explorer.points import Points
from explorer.scene import Scene
from explorer.view import Look

HEADER = struct.Struct("<Q")  # each message starts with its length


def packed(message: Any) -> bytes:
    body = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    return HEADER.pack(len(body)) + body


@dataclass(frozen=True)
class Change:
    """A scene as it differs from the last one sent, so that a drag does not resend every point."""

    rest: Scene
    rows: Indices
    length: int
    same_ghosts: bool

    @classmethod
    def between(cls, old: Scene, new: Scene) -> "Change":
        rows, same = new.points.differing_rows(old.points), new.ghosts is old.ghosts
        rest = replace(new, points=new.points.take(rows), ghosts=() if same else new.ghosts)
        return cls(rest, rows, len(new.points), same)

    def applied(self, old: Scene) -> Scene:
        points, patch = old.points, self.rest.points
        if len(self.rows) or self.length != len(points) or patch.names != points.names:
            columns = {key: column.copy() for key, column in points.columns.items()}
            for key, column in columns.items():
                column.resize((self.length, *column.shape[1:]), refcheck=False)
                column[self.rows] = patch.columns[key]
            points = Points(**columns, **patch.names)
        return replace(
            self.rest, points=points, ghosts=old.ghosts if self.same_ghosts else self.rest.ghosts
        )


@dataclass(frozen=True)
class Job:
    change: Change
    look: Look
    dragging: bool


@dataclass(frozen=True)
class Answer:
    report: Report
    more: bool = False  # asking again would improve it
    fault: str = ""  # the traceback of an error that should not happen


@dataclass(frozen=True)
class Export:
    """Asks for a file's bytes, made from the last fit. A refusal comes back as text."""

    make: Callable[[Fit], bytes]


@dataclass(frozen=True)
class Chore:
    """Slow work that needs no fit. The reply is None, or a refusal as text."""

    run: Callable[[], None]


@dataclass(frozen=True)
class Typeset:
    """Sent with just its lines to ask, and returned with an SVG picture of each."""

    lines: tuple[str, ...]
    pictures: tuple[str, ...] = ()
