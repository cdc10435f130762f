"""Everything that is saved: the points, every lab's settings, the ghosts and the view."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from explorer.figures import Edit
from explorer.labs import LABS
from explorer.labs.lab import Lab
from explorer.points import Points
from explorer.view import CANVAS, HOME, Box, Look, View

MOST_GHOSTS = 3
MOST_PANELS = 2


@dataclass(frozen=True)
class Ghost:
    """A pinned fit. Like every fit it is derived, so only its causes are kept."""

    lab: Lab[Any]
    points: Points
    label: str
    playhead: int | None = None  # the step of a descent; None is the last


@dataclass(frozen=True)
class Scene:
    points: Points = field(default_factory=Points)
    lab_name: str = "regression"
    labs: Mapping[str, Lab[Any]] = field(default_factory=lambda: {n: L() for n, L in LABS.items()})
    ghosts: tuple[Ghost, ...] = ()
    view: View = field(default_factory=View)

    @property
    def lab(self) -> Lab[Any]:
        return self.labs[self.lab_name]

    @property
    def work(self) -> tuple[Any, ...]:
        """The part that undo restores, and that it would be a loss to discard."""
        return self.points, self.labs, self.ghosts

    def with_settings(self, values: Mapping[str, Any], lab_name: str = "") -> "Scene":
        """Set values in one lab, and in every other lab that shares those settings."""
        source = self.labs[lab_name or self.lab_name]
        labs = {**self.labs, source.name: source.changed(**values)}
        for name, lab in self.labs.items():
            shared = {
                k: v for k, v in values.items() if lab.settings().get(k) is source.settings()[k]
            }
            if shared and lab is not source:
                labs[name] = lab.changed(**shared)
        return replace(self, labs=labs)

    def edited(self, edit: Edit) -> "Scene":
        return replace(self, points=edit) if isinstance(edit, Points) else self.with_settings(edit)

    def viewed(self, **changes: Any) -> "Scene":
        return replace(self, view=replace(self.view, **changes))

    def with_points(self, points: Points) -> "Scene":
        """New points, with the canvas fitted to them."""
        box = Box.around(points.xy)
        return replace(self, points=points).viewed(ranges={CANVAS: box}, probe=None, playhead=None)

    def pinned(self) -> "Scene":
        playhead = self.view.playhead if self.lab.plays else None
        label = self.lab.summary
        if playhead is not None:
            label += f", step {playhead:,}"
        ghost = Ghost(self.lab.alone(), self.points, label, playhead)
        return replace(self, ghosts=(*self.ghosts, ghost)[-MOST_GHOSTS:])

    @property
    def box(self) -> Box:
        return self.view.ranges.get(CANVAS, HOME)

    @property
    def layers(self) -> tuple[str, ...]:
        defaults = tuple(name for name, layer in self.lab.layers.items() if layer.on)
        return self.view.layers.get(self.lab_name, defaults)

    @property
    def panels(self) -> tuple[str, ...]:
        return self.view.panels.get(self.lab_name, self.lab.first_panels)

    @property
    def formula(self) -> tuple[str, ...]:
        alone = self.view.maximised in self.panels and self.lab.panels[self.view.maximised].formula
        return alone or self.lab.formula

    def with_layer(self, name: str, on: bool) -> "Scene":
        layers = tuple(key for key in self.layers if key != name) + (name,) * on
        return self.viewed(layers={**self.view.layers, self.lab_name: layers})

    def with_panels(self, *names: str) -> "Scene":
        panels = tuple(dict.fromkeys(filter(None, names)))[:MOST_PANELS]
        return self.viewed(panels={**self.view.panels, self.lab_name: panels}, maximised="")

    def look(self, **transient: Any) -> Look:
        """`transient` holds what only a window knows: `box`, `pixels`, `hover`."""
        x, y = self.view.probe or self.box.centre.tolist()
        layers = frozenset(name for name in self.layers if self.lab.layers[name].when(self.lab))
        look = Look(self.box, layers=layers, panels=self.panels, ranges=self.view.ranges)
        return replace(look, playhead=self.view.playhead, probe=(x, y), **transient)
