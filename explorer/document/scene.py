"""Everything that is saved: the points, each lab's settings and comparison, ghosts and the view."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from explorer.core.bounds import DEFAULT_BOUNDS, Bounds
from explorer.core.camera_pose import CameraPose
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Edit
from explorer.core.points import Points
from explorer.core.roles import GHOST_ROLES
from explorer.core.view import CANVAS, View
from explorer.document.comparison import Comparison
from explorer.labs import LABS
from explorer.labs.base import Lab

MAX_GHOSTS = len(GHOST_ROLES)
MAX_PANELS = 3


@dataclass(frozen=True)
class Ghost:
    """A fit that the user has pinned, to compare with. Only what it is derived from is kept."""

    lab: Lab[Any]
    points: Points
    label: str
    playhead: int | None = None  # the step of a descent; None is the last


@dataclass(frozen=True)
class Tie:
    """Holds a setting at a multiple of a readout, such as η at half its limit."""

    key: str
    factor: float = 1.0


def _default_labs() -> dict[str, Lab[Any]]:
    return {name: lab_class() for name, lab_class in LABS.items()}


@dataclass(frozen=True)
class Scene:
    """Immutable: each `with_…` method returns a new scene."""

    points: Points = field(default_factory=Points)
    lab_name: str = "regression"
    labs: Mapping[str, Lab[Any]] = field(default_factory=_default_labs)
    ghosts: tuple[Ghost, ...] = ()
    view: View = field(default_factory=View)
    comparisons: Mapping[str, Comparison] = field(default_factory=dict)  # by lab
    # By lab and setting. The engine works out their values. Setting one by hand unties it.
    ties: Mapping[str, Mapping[str, Tie]] = field(default_factory=dict)

    @property
    def lab(self) -> Lab[Any]:
        """The lab on show, with its settings."""
        return self.labs[self.lab_name]

    @property
    def work(self) -> tuple[object, ...]:
        """The part that it would be a loss to discard."""
        return self.points, self.labs, self.ghosts, self.comparisons, self.ties

    @property
    def tied(self) -> Mapping[str, Tie]:
        """The tied settings of the lab on show."""
        return self.ties.get(self.lab_name, {})

    def has_work_of(self, other: "Scene") -> bool:
        """Whether nobody has edited it since. Tied settings change by themselves."""
        return self.with_tied_values(other.labs[self.lab_name].values).work == other.work

    @cached_property
    def comparison(self) -> Comparison | None:
        """That of the lab on show, unless it is waiting for its setting to apply again."""
        comparison = self.comparisons.get(self.lab_name)
        return comparison if comparison and comparison.applies_to(self.lab) else None

    @property
    def bounds(self) -> Bounds:
        """The canvas's range."""
        return self.view.ranges.get(CANVAS, DEFAULT_BOUNDS)

    @cached_property
    def layers(self) -> tuple[str, ...]:
        """The layers that are ticked in the lab on show."""
        defaults = tuple(name for name, layer in self.lab.layers.items() if layer.on)
        return self.view.layers.get(self.lab_name, defaults)

    @property
    def panels(self) -> tuple[str, ...]:
        """The views beside the canvas."""
        return self.view.panels.get(self.lab_name, self.lab.default_panels)

    @property
    def formula(self) -> tuple[str, ...]:
        """The lab's, unless a maximised panel has its own."""
        if self.view.maximised in self.panels:
            return self.lab.panels[self.view.maximised].formula or self.lab.formula
        return self.lab.formula

    def with_settings(self, values: Mapping[str, Any], lab_name: str = "") -> "Scene":
        """Set values in one lab, and in every other lab that shares those settings."""
        source = self.labs[lab_name or self.lab_name]
        labs = {**self.labs, source.name: source.changed(**values)}
        declared = source.settings()
        for name, lab in self.labs.items():
            shared = {
                key: value
                for key, value in values.items()
                if lab.settings().get(key) is declared[key]
            }
            if shared and lab is not source:
                labs[name] = lab.changed(**shared)
        tied = self.ties.get(source.name, {})
        still_tied = {name: tie for name, tie in tied.items() if name not in values}
        return replace(self, labs=labs).with_ties(still_tied, source.name)

    def with_ties(self, tied: Mapping[str, Tie], lab_name: str = "") -> "Scene":
        """Just these settings of one lab are tied."""
        ties = {**self.ties, lab_name or self.lab_name: tied}
        return replace(self, ties={name: each for name, each in ties.items() if each})

    def with_tied_values(self, values: Mapping[str, float]) -> "Scene":
        """Give tied settings their values, and leave them tied."""
        changes = {name: value for name, value in values.items() if name in self.tied}
        return self.with_settings(changes).with_ties(self.tied) if changes else self

    def with_edit(self, edit: Edit) -> "Scene":
        """Other points or settings, in the same view."""
        return replace(self, points=edit) if isinstance(edit, Points) else self.with_settings(edit)

    def with_points(self, points: Points) -> "Scene":
        """New points, with the canvas fitted to them."""
        ranges = {CANVAS: Bounds.around(points.xy)}
        playhead = 0 if self.view.playhead == 0 else None  # a run that waits for Play still does
        scene = replace(self, points=points)
        return scene.with_view(ranges=ranges, poses={}, probe=None, playhead=playhead)

    def with_ghost(self) -> "Scene":
        """The fit on show becomes a ghost. If there are too many, the oldest goes."""
        playhead = self.view.playhead if self.lab.plays else None
        label = self.lab.summary
        if playhead is not None:
            label += f", step {playhead:,}"
        ghost = Ghost(self.lab.for_ghost(), self.points, label, playhead)
        return replace(self, ghosts=(*self.ghosts, ghost)[-MAX_GHOSTS:])

    def with_comparison(self, comparison: Comparison | None) -> "Scene":
        """In the lab on show. None ends it."""
        comparisons = {lab: each for lab, each in self.comparisons.items() if lab != self.lab_name}
        if comparison:
            comparisons[self.lab_name] = comparison
        return replace(self, comparisons=comparisons)

    def with_compared(self, setting: str, values: Sequence[float], selected: int) -> "Scene":
        """Compare these values, of which the lab takes the selected one. One alone ends it."""
        others = [value for index, value in enumerate(values) if index != selected]
        comparison = Comparison.checked(self.lab, setting, others, selected) if others else None
        # One thing is compared at a time, so a race between methods ends.
        alone = self.lab.for_ghost().values
        changes = {name: value for name, value in alone.items() if value != self.lab.values[name]}
        changes[setting] = values[selected]
        return self.with_settings(changes).with_comparison(comparison)

    def with_selected_run(self, index: int) -> "Scene":
        """Another of the compared values becomes the lab's own."""
        assert self.comparison
        return self.with_compared(self.comparison.setting, self.comparison.values(self.lab), index)

    def with_view(self, **changes: Any) -> "Scene":
        return replace(self, view=replace(self.view, **changes))

    def with_pose(self, key: str, pose: CameraPose) -> "Scene":
        return self.with_view(poses={**self.view.poses, key: pose})

    def with_panels_unzoomed(self) -> "Scene":
        """The 2-D views beside the canvas choose their own ranges again."""
        ranges = {key: bounds for key, bounds in self.view.ranges.items() if key == CANVAS}
        return self.with_view(ranges=ranges)

    def with_panels_reset(self) -> "Scene":
        return self.with_panels_unzoomed().with_view(poses={}, camera="start", camera_zoom=1.0)

    def in_lab(self, name: str) -> "Scene":
        """A zoom would mean nothing in another lab, whose views have other numbers."""
        if name == self.lab_name:
            return self
        return replace(self, lab_name=name).with_panels_reset().with_view(maximised="")

    def with_layer(self, name: str, on: bool) -> "Scene":
        layers = tuple(other for other in self.layers if other != name)
        if on:
            layers += (name,)
        return self.with_view(layers={**self.view.layers, self.lab_name: layers})

    def with_panels(self, *names: str) -> "Scene":
        """Just these panels. Empty and repeated names are dropped."""
        panels = tuple(dict.fromkeys(name for name in names if name))[:MAX_PANELS]
        return self.with_view(panels={**self.view.panels, self.lab_name: panels}, maximised="")

    def draw_context(self, **from_window: Any) -> DrawContext:
        """`from_window` holds what only a window knows: `bounds`, `pixels` and the hovering."""
        return replace(self._own_context, **from_window)

    @cached_property
    def _own_context(self) -> DrawContext:
        lab = self.lab
        probe_x, probe_y = self.view.probe or self.bounds.centre.tolist()
        return DrawContext(
            bounds=self.bounds,
            layers=frozenset(name for name in self.layers if lab.layers[name].when(lab)),
            panels=self.panels,
            ranges=self.view.ranges,
            playhead=self.view.playhead,
            probe=(probe_x, probe_y),
        )
