"""What a lab is: its settings, and the hooks that fit points and draw the result."""

import math
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import cache, partial
from typing import Any, ClassVar, Generic, Self, cast

import numpy as np

from explorer.core import formatting
from explorer.core.draw_context import DrawContext
from explorer.core.errors import InputError
from explorer.core.figures import Figure
from explorer.core.points import Points, Target
from explorer.core.report import ControlHint, Readout, Report, Verdict
from explorer.core.settings import Setting
from explorer.core.view import CANVAS
from explorer.labs.fit import CannotFit, Fit, FitContext, FitT, NoModel
from explorer.maths.numerics.arrays import Floats, Indices
from explorer.maths.numerics.overflow import RangeError

Columns = dict[str, Sequence[Any] | Floats]  # a table for export, by heading

_NO_FIT_YET = "This view fills in once there is a fit."
_TOO_LARGE_TO_DRAW = Verdict(
    "out-of-range", "The numbers here are too large to draw. Zoom in, or scale the inputs."
)


@dataclass(frozen=True)
class Layer:
    """A group of marks with a check box under "Show"."""

    title: str
    help: str
    _: KW_ONLY
    on: bool = False  # by default
    main: bool = True  # if not, it waits under "More settings" until the user changes it
    when: Callable[[Any], bool] = lambda lab: True  # whether the lab's settings leave it any use


@dataclass(frozen=True)
class Panel:
    """A view that can be shown beside the canvas."""

    title: str
    draw: Callable[[Any, DrawContext], Figure]  # called with the lab's own kind of fit
    _: KW_ONLY
    width_share: float = 0.45  # of the room for all views
    formula: tuple[str, ...] = ()  # replaces the lab's while this view is maximised
    # Does a slice of this view's work that can wait, and returns whether more is left.
    refine: Callable[[Any, DrawContext, float], bool] | None = None


def share_time(jobs: Sequence[Callable[[float], bool]], seconds: float) -> bool:
    """Give each job the seconds that those before it have left. Returns whether any has more to do.

    Every job is called, if only with no time, so that each can note that it is out of date.
    """
    deadline = time.perf_counter() + seconds
    unfinished = [job(max(deadline - time.perf_counter(), 0.0)) for job in jobs]
    return any(unfinished)


class Lab(ABC, Generic[FitT]):
    """One tab of the app, with a value for each of its settings. It is immutable.

    A subclass declares its settings as class attributes and writes the hooks. The rest of the app
    calls `fit` and `draw`, which call the hooks.
    """

    name: ClassVar[str]  # in scene files and on the command line
    title: ClassVar[str]
    help: ClassVar[str]
    main_settings: ClassVar[tuple[str, ...]] = ()  # in order; the rest are under "More settings"
    layers: ClassVar[Mapping[Any, Layer]] = {}  # by name, which is a member of a StrEnum
    panels: ClassVar[Mapping[Any, Panel]] = {}  # likewise

    def __init__(self, /, **chosen: Any) -> None:
        declared = self.settings()
        for name in chosen:
            if name not in declared:
                raise InputError(f"The {self.name} lab has no setting called {name!r:.60}.")
        self.chosen = {name: declared[name].checked(value) for name, value in chosen.items()}

    # The hooks that every lab writes.

    @property
    @abstractmethod
    def predicts(self) -> Target:
        """Which label of the points the lab learns."""

    @abstractmethod
    def solve(self, points: Points, context: FitContext[FitT]) -> FitT:
        """Fit the model to `points.training`, or raise CannotFit."""

    @abstractmethod
    def canvas(self, fit: FitT, context: DrawContext) -> Figure:
        """The marks that go with the points. The app draws the points themselves.

        A ghost keeps only the marks that are a `Curve` with `is_fit=True`, so draw at least one.
        """

    @abstractmethod
    def readouts(self, fit: FitT, context: DrawContext) -> Iterable[Readout]:
        """Every number that the window shows or that a caption may quote."""

    @abstractmethod
    def json_result(self, fit: FitT) -> dict[str, Any]:
        """The lab's own keys in the output of `fit --json`."""

    @abstractmethod
    def predictions(self, fit: FitT) -> Columns:
        """For the CSV export: a row for every point, training or test."""

    @abstractmethod
    def script(self, fit: FitT) -> str:
        """For "Copy as Python": code that recomputes the fit from `xy`, `classes` and `values`.

        It leaves `predicted` for those points, and a `model` whose `predict` takes any others.
        """

    @abstractmethod
    def example(self) -> Points:
        """What "Load an example" gives."""

    @property
    @abstractmethod
    def formula(self) -> tuple[str, ...]:
        """Lines of LaTeX for the sidebar. Its colours are roles."""

    @property
    @abstractmethod
    def summary(self) -> str:
        """A few words that tell this model from others, for a ghost's label."""

    # The optional hooks.

    @property
    def default_panels(self) -> tuple[str, ...]:
        """The views beside the canvas, until the user chooses others."""
        return ()

    def aspect(self, fit: FitT | None) -> float | None:
        """How many y units take the room of one x unit on the canvas. None fills the room."""
        return None

    def hints(self, fit: FitT, context: DrawContext) -> dict[str, ControlHint]:
        """By setting, what its control should show, such as the value behind "auto"."""
        return {}

    def advice(self, fit: FitT, context: DrawContext) -> str:
        """A sentence to show when the verdict has none."""
        return ""

    def json_at(self, fit: FitT, xy: Floats) -> dict[str, Any]:
        """For `fit --at`: under "at", the prediction at each of the (m, 2) positions."""
        raise InputError(f"The {self.name} lab cannot predict a new input.")

    def refine(self, fit: FitT, context: DrawContext, seconds: float) -> bool:
        """Do a slice of work that can wait, such as a grid search. Returns whether more is left."""
        refiners = [refine for name in context.panels if (refine := self.panels[name].refine)]
        return share_time([partial(refine, fit, context) for refine in refiners], seconds)

    def predicted(self, fit: FitT) -> Floats | Indices:
        """For cross-validation: the number, or the index of the class, given to every point."""
        column = self.predictions(fit)["predicted"]
        if self.predicts == "class":
            return np.array([fit.points.class_names.index(str(name)) for name in column])
        return np.asarray(column)

    def for_ghost(self) -> Self:
        """The lab without anything that runs beside its own fit, which a ghost does not need."""
        return self

    def shares_axes(self, fit: FitT, ghost: Fit, panel: str) -> bool:
        """Whether a ghost's fit, of any lab, belongs in this panel, as well as on the canvas."""
        return False

    # The optional hooks of a lab that plays.

    @property
    def plays(self) -> bool:
        """Whether it has a playhead."""
        return False

    def at_playhead(self, fit: FitT, context: DrawContext) -> FitT:
        """The fit that the drawing hooks are given. A lab may instead read `context.playhead`."""
        return fit

    def last_step(self, fit: FitT) -> int:
        """How far the playhead can go."""
        return 0

    def verdict_so_far(self, fit: FitT, context: DrawContext) -> Verdict:
        """The verdict without what the playhead has not yet reached."""
        return fit.verdict

    def iterates(self, fit: FitT) -> Columns:
        """For the CSV export: a row for every step."""
        return {}

    # Settings.

    @classmethod
    @cache
    def settings(cls) -> dict[str, Setting[Any]]:
        """The declarations by name: the lab's own first, then those that it inherits."""
        names = dict.fromkeys(name for base in cls.__mro__ for name in vars(base))
        attributes = {name: getattr(cls, name, None) for name in names}
        return {name: entry for name, entry in attributes.items() if isinstance(entry, Setting)}

    @property
    def values(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.settings()}

    def has_axes_of(self, other: "Lab[Any]") -> bool:
        """Whether their views plot the same things, in the same units."""
        names = [name for name, setting in self.settings().items() if setting.changes_axes]
        return self.name == other.name and all(
            getattr(self, name) == getattr(other, name) for name in names
        )

    def changed(self, /, **values: Any) -> Self:
        """A copy with new values for some settings."""
        return type(self)(**self.chosen | values)

    def __eq__(self, other: object) -> bool:
        if self is other:
            return True
        return isinstance(other, Lab) and self.name == other.name and self.values == other.values

    def __repr__(self) -> str:
        return f"{type(self).__name__}(**{self.chosen})"

    # What the rest of the app calls.

    def fit(
        self,
        points: Points,
        previous: Fit | None = None,
        *,
        dragging: bool = False,
        seconds: float = math.inf,
    ) -> FitT | NoModel:
        """With `seconds`, a slow fit comes back with progress below 1. Pass it back to resume."""
        start = self._as_own_fit(previous)
        steady = start if start and dragging and start.lab == self else None
        context = FitContext(previous=start, steady=steady, seconds=seconds, dragging=dragging)
        fit = self._solve_or_explain(points, context)
        if start is not None:
            fit.carried.update(start.carried)
        return fit

    def _solve_or_explain(self, points: Points, context: FitContext[FitT]) -> FitT | NoModel:
        try:
            with np.errstate(all="ignore"):
                return self.solve(points, context)
        except CannotFit as error:
            verdict = error.verdict
        except RangeError as error:
            verdict = Verdict("out-of-range", str(error))
        return NoModel(lab=self, points=points, verdict=verdict)

    def draw(self, fit: FitT | NoModel, context: DrawContext) -> Report:
        """The canvas, each panel on show, and the numbers."""
        if isinstance(fit, NoModel):
            return self._empty_report(fit.verdict, context)
        try:
            # Far outside the points a curve may overflow. The painter drops what is not finite.
            with np.errstate(all="ignore"), formatting.at_most(context.digits):
                return self._report(self.at_playhead(fit, context), context)
        except RangeError:
            return self._empty_report(_TOO_LARGE_TO_DRAW, context)

    def _as_own_fit(self, fit: Fit | None) -> FitT | None:
        if fit is None or isinstance(fit, NoModel) or type(fit.lab) is not type(self):
            return None
        return cast(FitT, fit)

    def _report(self, fit: FitT, context: DrawContext) -> Report:
        verdict = self.verdict_so_far(fit, context)
        figures = {CANVAS: replace(self.canvas(fit, context), aspect=self.aspect(fit))}
        for name in context.panels:
            panel = self.panels[name]
            figure = panel.draw(fit, context)
            figures[name] = replace(figure, title=figure.title or panel.title)
        return Report(
            figures=figures,
            readouts=tuple(self.readouts(fit, context)),
            hints=self.hints(fit, context),
            status=verdict.status,
            message=verdict.message or self.advice(fit, context),
            offer=verdict.offer,
            progress=fit.progress,
            steps=self.last_step(fit),
        )

    def _empty_report(self, verdict: Verdict, context: DrawContext) -> Report:
        figures = {CANVAS: Figure(aspect=self.aspect(None))}
        for name in context.panels:
            figures[name] = Figure(self.panels[name].title, note=_NO_FIT_YET)
        return Report(figures, status=verdict.status, message=verdict.message, offer=verdict.offer)
