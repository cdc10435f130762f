"""What a lab is: its settings, `fit` and `draw`."""

import math
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, ClassVar, Generic, Self, TypeVar

import numpy as np

from explorer import wording
from explorer.figures import Figure, Hint, Offer, Readout, Report
from explorer.limits import InputError
from explorer.maths.arrays import Floats
from explorer.maths.overflow import RangeError
from explorer.points import Points
from explorer.settings import Number, Setting, Toggle
from explorer.view import CANVAS, Look

T = TypeVar("T")

SCALE = Toggle(
    "Scale the inputs",
    False,
    "Fit in standard units: each input less its mean, over its spread on the training points.",
)
SEED = Number(
    "Seed",
    0,
    "The same seed gives the same random draws.",
    low=0,
    high=2**32 - 1,
    slider=(0, 20),
    whole=True,
)


class Trouble(Exception):
    """Raised by `solve` when there is nothing to fit. It becomes an ordinary result."""

    def __init__(self, status: str, message: str, offer: Offer | None = None) -> None:
        self.status, self.message, self.offer = status, message, offer


_NO_FIT = "This view fills in once there is a fit."
EXAMPLE = Offer("Load an example")
SCALING = Offer(SCALE.label, {"scale": True})


def require_at_most(limit: int, points: Points, model: str) -> None:
    if len(points) > limit:
        message = f"{model} takes at most {limit:,} training points, and there are {len(points):,}."
        raise Trouble("too-many-points", message)


@dataclass(frozen=True)
class Verdict:
    """What a report says about its fit."""

    status: str = "ok"
    message: str = ""
    offer: Offer | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Fit:
    """Labs extend this with their model. A bare Fit means that there is none."""

    lab: Any
    points: Points
    status: str = "ok"
    message: str = ""
    offer: Offer | None = None
    progress: float = 1.0
    _kept: dict[str, tuple[Hashable, Any]] = field(default_factory=dict, repr=False, init=False)

    @property
    def verdict(self) -> Verdict:
        return Verdict(self.status, self.message, self.offer)

    def kept(self, name: str, key: Hashable, compute: Callable[[], T]) -> T:
        """The last result under this name, while its key is unchanged. Redraws reuse marks so."""
        if name not in self._kept or self._kept[name][0] != key:
            self._kept[name] = key, compute()
        return self._kept[name][1]


F = TypeVar("F", bound=Fit)


@dataclass(frozen=True)
class Context(Generic[F]):
    previous: F | None = None  # only makes the fit sooner
    steady: F | None = None  # during a drag, the fit whose automatic values must hold still
    seconds: float = math.inf
    dragging: bool = False  # of anything: a point, a handle or a slider


@dataclass(frozen=True)
class Layer:
    title: str
    help: str
    on: bool = False
    when: Callable[[Any], bool] = lambda lab: True


@dataclass(frozen=True)
class Panel:
    title: str
    draw: Callable[[Any, Look], Figure]
    share: float = 0.45  # of the width, beside the canvas
    formula: tuple[str, ...] = ()  # replaces the lab's while this view is alone on show


class Lab(Generic[F]):
    """Immutable. A subclass declares settings as class attributes and fills in the hooks."""

    name: ClassVar[str]
    title: ClassVar[str]
    help: ClassVar[str]
    front: ClassVar[tuple[str, ...]] = ()  # the settings that do not fold away, in order
    layers: ClassVar[Mapping[str, Layer]] = {}
    panels: ClassVar[Mapping[str, Panel]] = {}
    first_panels: ClassVar[tuple[str, ...]] = ()

    def __init__(self, /, **chosen: Any) -> None:
        declared = self.settings()
        for name in chosen.keys() - declared.keys():
            raise InputError(f"The {self.name} lab has no setting called {name!r:.60}.")
        self.chosen = {name: declared[name].checked(value) for name, value in chosen.items()}

    @classmethod
    @cache
    def settings(cls) -> dict[str, Setting[Any]]:
        """The lab's own settings first, then those it inherits."""
        names = dict.fromkeys(name for base in cls.__mro__ for name in vars(base))
        found = {name: getattr(cls, name, None) for name in names}
        return {name: entry for name, entry in found.items() if isinstance(entry, Setting)}

    @property
    def values(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.settings()}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Lab) and (self.name, self.values) == (other.name, other.values)

    def __repr__(self) -> str:
        return f"{type(self).__name__}(**{self.chosen})"

    def changed(self, /, **values: Any) -> Self:
        return type(self)(**self.chosen | values)

    def fit(
        self,
        points: Points,
        previous: Fit | None = None,
        *,
        dragging: bool = False,
        seconds: float = math.inf,
    ) -> Fit:
        """With `seconds`, a slow fit comes back with progress below 1; pass it back to resume."""
        usable: Any = previous if solved(previous) and type(previous.lab) is type(self) else None  # type: ignore[union-attr]
        steady = usable if usable and dragging and usable.lab == self else None
        try:
            with np.errstate(all="ignore"):
                return self.solve(points, Context(usable, steady, seconds, dragging))
        except Trouble as trouble:
            status, message, offer = trouble.status, trouble.message, trouble.offer
        except RangeError as error:
            status, message, offer = "out-of-range", str(error), None
        return Fit(lab=self, points=points, status=status, message=message, offer=offer)

    def draw(self, fit: Any, look: Look) -> Report:
        try:
            return self._report(fit, look)
        except RangeError:
            message = "The numbers here are too large to draw. Zoom in, or scale the inputs."
            blank = Fit(lab=self, points=fit.points, status="out-of-range", message=message)
            return self._report(blank, look)

    def _report(self, fit: Any, look: Look) -> Report:
        with np.errstate(all="ignore"):
            verdict = self.verdict_so_far(fit, look) if solved(fit) else fit.verdict
        report = Report(
            {CANVAS: Figure(aspect=self.aspect(None))}
            | {key: Figure(self.panels[key].title, note=_NO_FIT) for key in look.panels},
            status=verdict.status,
            message=verdict.message,
            offer=verdict.offer,
            progress=fit.progress,
        )
        if not solved(fit):
            return report
        # Far outside the points a curve may overflow. The painter drops what is not finite.
        with np.errstate(all="ignore"):
            figures = {CANVAS: replace(self.canvas(fit, look), aspect=self.aspect(fit))}
            for key in look.panels:
                figure = self.panels[key].draw(fit, look)
                figures[key] = replace(figure, title=figure.title or self.panels[key].title)
            return replace(
                report,
                figures=figures,
                readouts=tuple(self.readouts(fit, look)),
                hints=self.hints(fit, look),
                message=verdict.message or self.advice(fit, look),
                steps=self.last_step(fit),
            )

    # The hooks that every lab fills in.

    def solve(self, points: Points, context: Context[F]) -> F:
        raise NotImplementedError

    def canvas(self, fit: F, look: Look) -> Figure:
        """The marks that go with the points. The points themselves are drawn for every lab."""
        raise NotImplementedError

    def readouts(self, fit: F, look: Look) -> Iterable[Readout]:
        raise NotImplementedError

    def answer(self, fit: F) -> dict[str, Any]:
        """What the command line prints."""
        raise NotImplementedError

    def predictions(self, fit: F) -> dict[str, Sequence[Any] | Floats]:
        """Columns with a row for every point, training or test."""
        raise NotImplementedError

    def script(self, fit: F) -> str:
        """Python that recomputes the fit from the arrays `xy`, `classes` and `values`."""
        raise NotImplementedError

    def example(self) -> Points:
        raise NotImplementedError

    @property
    def labelled_by(self) -> str:
        """What the lab predicts: "height", "value" or "class"."""
        raise NotImplementedError

    @property
    def formula(self) -> tuple[str, ...]:
        """Lines of LaTeX, whose colours are roles."""
        raise NotImplementedError

    @property
    def summary(self) -> str:
        """A few words that tell this model from others, for a ghost's label."""
        raise NotImplementedError

    # The optional hooks.

    def aspect(self, fit: F | None) -> float | None:
        return None

    def hints(self, fit: F, look: Look) -> dict[str, Hint]:
        return {}

    def verdict_so_far(self, fit: F, look: Look) -> Verdict:
        """A lab that plays holds back what the playhead has not yet reached."""
        return fit.verdict

    def advice(self, fit: F, look: Look) -> str:
        return ""

    @property
    def plays(self) -> bool:
        return type(self).last_step is not Lab.last_step

    def last_step(self, fit: F) -> int:
        return 0

    def iterates(self, fit: F) -> dict[str, Sequence[Any] | Floats]:
        return {}

    def alone(self) -> Self:
        """The lab as a ghost keeps it: without anything that runs beside its own fit."""
        return self

    def shares_axes(self, other: "Lab[Any]", panel: str) -> bool:
        """Whether the other lab's ghost belongs in this view, as well as on the canvas."""
        return False

    def refine(self, fit: F, look: Look, seconds: float) -> bool:
        """Do a slice of work that can wait, and say whether more is left."""
        return False


def solved(fit: Fit | None) -> bool:
    return fit is not None and type(fit) is not Fit


def readout(
    key: str,
    label: str,
    value: Any,
    role: str = "ink",
    shown: bool = True,
    help: str = "",
    text: str = "",
) -> Readout:
    """A readout of a word, a count, a number or a vector."""
    if isinstance(value, np.ndarray):
        value, text = value[:100].tolist(), text or wording.vector(value[:5])
    elif isinstance(value, str):
        text = text or value
    elif isinstance(value, int | np.integer):
        value, text = int(value), text or f"{value:,}"
    else:
        value, text = float(value), text or wording.number(value)
    return Readout(key, label, value, text, role, shown, help)


def tidy(values: Any, size: Any) -> Any:
    """Zero where only rounding, among numbers of this size, keeps a value from being zero."""
    return np.where(np.abs(values) <= 1e-12 * np.abs(size), 0.0, values)[()]
