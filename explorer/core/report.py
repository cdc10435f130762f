"""All that a lab says about one fit: its figures, numbers, hints for controls, and verdict."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from explorer.core import formatting
from explorer.core.figures import Figure
from explorer.core.roles import Role

Status = Literal[
    "ok",
    "no-points",
    "no-features",
    "needs-two-classes",
    "needs-landmarks",
    "too-many-points",
    "out-of-range",
    "unconverged",
    "diverged",
    "separable",
    "error",
]


@dataclass(frozen=True)
class Readout:
    """A number with a stable key, which captions, challenges and `fit --json` refer to."""

    key: str
    label: str
    value: Any  # a number, a list of numbers or a word, as JSON gives it
    text: str  # the value as it is printed
    role: Role = "ink"
    shown: bool = True  # among the key numbers under the views
    help: str = ""
    # In a comparison, the same number for each run, with the run's label and role.
    compared: tuple["Readout", ...] = ()

    def with_digits(self, digits: int) -> "Readout":
        """Counts, percentages and formulas have formats of their own, and keep them."""
        if digits == formatting.DIGITS:
            return self
        compared = tuple(each.with_digits(digits) for each in self.compared)
        return replace(self, text=self._text_with(digits), compared=compared)

    def _text_with(self, digits: int) -> str:
        if not isinstance(self.value, float | list):
            return self.text
        values = self.value if isinstance(self.value, list) else [self.value]
        has_usual_format = self.text == formatting.vector(values)
        return formatting.vector(values, digits) if has_usual_format else self.text


@dataclass(frozen=True)
class ControlHint:
    """What a setting's control cannot know without the points."""

    values: Sequence[float] = ()  # the value behind "auto", or each weight in use
    names: Sequence[str] = ()  # one for each value
    spans: Sequence[tuple[float, float]] = ()  # the ends of each slider
    zones: Sequence[tuple[float, Role, str]] = ()  # parts of a slider: upper end, role and title
    # Other settings to fix when this one slides off "auto", so that its value keeps its meaning.
    keeps: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Offer:
    """A button that applies its settings.

    Without any, one beside a message loads an example, and one on a view is disabled.
    """

    title: str
    settings: Mapping[str, Any] = field(default_factory=dict)
    lab_name: str = ""  # another lab to turn to. The settings are then its, and a run waits at 0.


@dataclass(frozen=True)
class Verdict:
    """How a fit went, with a sentence for the user where there is something to say."""

    status: Status = "ok"
    message: str = ""
    offer: Offer | None = None


@dataclass(frozen=True, eq=False)
class Report:
    figures: Mapping[str, Figure] = field(default_factory=dict)  # by view
    readouts: Sequence[Readout] = ()
    hints: Mapping[str, ControlHint] = field(default_factory=dict)  # by setting
    status: Status = "ok"
    message: str = ""
    offer: Offer | None = None
    progress: float = 1.0  # below 1, the fit is provisional
    steps: int = 0  # how far the playhead can go
    run_labels: Sequence[str] = ()  # in a comparison, such as "η = 0.05"
    # By view, where a comparison is shown as small multiples: each run's figure, in order.
    multiples: Mapping[str, Sequence[Figure]] = field(default_factory=dict)
    # The values that tied settings were given, where the scene held others.
    tied_values: Mapping[str, float] = field(default_factory=dict)

    def multiples_of(self, view: str) -> tuple[Sequence[Figure], Sequence[str]]:
        """A view's small multiples and their headings, if it has any."""
        if view in self.multiples:
            return self.multiples[view], self.run_labels
        parts = self.figures[view].parts if view in self.figures else ()
        headings = [part.title for part in parts]
        return [replace(part, title=self.figures[view].title) for part in parts], headings

    def with_digits(self, digits: int) -> "Report":
        return replace(self, readouts=[readout.with_digits(digits) for readout in self.readouts])
