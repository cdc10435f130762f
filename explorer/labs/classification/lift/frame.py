"""The lift's marks at one moment of its animation."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from explorer.core.figures import (
    SHADES,
    Curve,
    Labels,
    Mark,
    segments_between,
)
from explorer.core.figures_3d import Sheet, Stems
from explorer.core.roles import Role
from explorer.labs.classification.fit import AnyClassifierFit
from explorer.labs.classification.lift import planes
from explorer.labs.classification.lift.heights import Lift
from explorer.labs.classification.lift.outline import Outline
from explorer.labs.classification.lift.settings import Stages
from explorer.labs.classification.lift.support_bump import Placement, Term
from explorer.labs.classification.one_vs_all import REST
from explorer.labs.classification.shading import one_model_shades, ramp_starts
from explorer.labs.common import marks
from explorer.labs.common.surface_plot import SurfacePlot, sized_for_3d, surface_grid
from explorer.maths.numerics.arrays import Floats, Indices

_SHEET_OPACITY = 0.5
_SHEET_DEPTH = 0.3  # of a class's ramp: the sheet stays paler than the points on it
_BUMP_SHADE = SHADES // 2
_BUMP_OPACITY = 0.7
_BOX_PADDING = np.outer([-1, 1], [0, 0, 1e-3])  # so that a flat sheet is inside its box
_MIN_GAP = 0.25  # of the box's height
_HAIRLINE = 0.3
_CUT_WIDTH = 0.9
_SHADOW_SIZE = 0.55  # of a lifted dot's
_MAX_STEMS = 60  # more would be a wall


@dataclass(frozen=True, eq=False)
class Frame:
    fit: AnyClassifierFit
    lift: Lift
    plot: SurfacePlot
    outline: Outline
    plane: Floats
    stages: Stages
    has_margins: bool

    def risen(self, xy: Floats, heights: Floats) -> Floats:
        """Positions in the figure, as high as the points have got. Those beyond the box are NaN."""
        positions = self._lowered(self.plot.to_3d(xy, heights), 1 - self.stages.rise)
        positions[np.abs(positions[..., 2]) > self.plot.half_height] = np.nan
        return positions

    def _on_floor(self, xy: Floats) -> Floats:
        return self.plot.to_3d(xy, self.plot.low)

    def _surface(self, heights: Floats, role: Role, shades: Indices, outline: Outline) -> Sheet:
        """For heights on the floor's grid."""
        nodes = self.plot.to_3d(surface_grid(self.plot.bounds), heights)
        share = 1 - self.stages.rise
        return Sheet(
            self.plot.box + _BOX_PADDING,
            role,
            heights=np.nan_to_num(self._lowered(nodes, share)[..., 2]),
            shades=shades,
            outline=outline.sides,
        )

    def _lowered(self, positions: Floats, share: float) -> Floats:
        """Moved this share of the way down to the floor."""
        lowered = positions.copy()
        lowered[..., 2] = (1 - share) * positions[..., 2] - share * self.plot.half_height
        return lowered

    @cached_property
    def _scores(self) -> Floats:
        """On the sheet's grid."""
        lifted = np.dstack([surface_grid(self.plot.bounds), self.lift.grid_heights])
        return np.nan_to_num(self.lift.score(lifted))

    @cached_property
    def _level(self) -> float:
        """The score on the plane, which comes down from over the sheet to the threshold."""
        corner_scores = planes.values_at(self.plane, planes.box_corners(self.plot))
        start = corner_scores.max() if self.plane[2] >= 0 else corner_scores.min()
        end = self.fit.voting.threshold if self.lift.is_model else 0.0
        return float(end + (1 - self.stages.cut) ** 2 * (start - end))

    @property
    def _gap(self) -> float:
        """A sheet that plunges ends this far above the floor, and leaves it in view."""
        return self.stages.rise * _MIN_GAP * 2 * self.plot.half_height

    def sheet(self) -> Mark:
        """The floor, bent by the lift. It takes the classes' colours once the plane is in place."""
        if self.stages.cut < 1:
            shades = ramp_starts([REST])
        else:
            depths = np.full(2, _SHEET_DEPTH * self.stages.fall)
            shades = one_model_shades(self.fit, np.array([False, True]), depths)
        tolerance = self.fit.voting.tolerance  # a tie goes to the positive class, as on the canvas
        plane = self.plane - [0, 0, 0, self._level - tolerance]
        surface = self._surface(self.lift.grid_heights, "class", shades, self.outline)
        surface.positions[0, 2] += self._gap
        return replace(
            surface,
            opacity=_SHEET_OPACITY,
            plane=plane / np.abs(plane).max() if self.stages.cut else None,
        )

    def mesh(self) -> Mark:
        bounds = self.plot.bounds
        mesh = bounds.centre + self.outline.mesh() * bounds.size / 2
        positions = self._on_sheet(mesh)
        positions[positions[:, 2] < self._gap - self.plot.half_height] = np.nan
        return Curve(positions, "contour", width=_HAIRLINE)

    def bump(self, term: Term) -> Iterator[Mark]:
        """The box must hold still under the mouse, so it is the bump that is made to fit."""
        if not term.is_bump:
            return
        floor = self.plot.bounds
        xy = term.wireframe
        if xy is None:  # a mix of the landmarks' bumps may peak anywhere
            outline = self.outline
            xy = floor.centre + outline.mesh() * floor.size / 2
        else:
            inside = floor.contains(xy)
            outline = Outline.around(floor, xy[inside], padding=0.0)
            xy[~inside] = np.nan
        heights = term.heights(xy)
        top = np.where(np.isfinite(xy[:, 0]), np.abs(heights), 0).argmax()
        placement = Placement.within(self.plot.low, self.plot.high, float(heights[top]))

        grid_heights = placement.heights(term.heights(surface_grid(floor)))
        surface = self._surface(grid_heights, "hinge", np.array([_BUMP_SHADE]), outline)
        yield replace(surface, opacity=_BUMP_OPACITY)
        wires = self.risen(xy, placement.heights(heights))
        yield Curve(wires, "hinge", width=_HAIRLINE)
        yield Labels(wires[[top]], "hinge", texts=[placement.caption(term.name)])

    def points(self, rows: Indices, lifted: Floats, hover: int | None) -> Iterator[Mark]:
        """Each point, its shadow on the floor, and for some of them a stem between the two."""
        positions = self.risen(lifted[:, :2], lifted[:, 2])
        shadows = self._on_floor(lifted[:, :2])
        dots = sized_for_3d(marks.point_dots(self.fit.points, "class", rows))
        if self.stages.rise:
            # Evenly spaced rows could all be of one class.
            some = np.random.default_rng(0).permutation(len(rows))[:_MAX_STEMS]
            yield Stems(segments_between(shadows[some], positions[some]), "edge", width=_HAIRLINE)
            yield replace(dots, positions=shadows, size=_SHADOW_SIZE * dots.size)
        yield replace(dots, positions=positions, rows=rows)
        for index in np.flatnonzero(rows == hover):
            yield Curve(np.array([shadows[index], positions[index]]), "highlight", width=0.6)
            yield from marks.highlight(positions[index])

    def term_label(self, term: Term) -> Labels:
        xy = self.fit.training.xy[[term.row]]
        return Labels(self.risen(xy, self.lift.height(xy)), "hinge", texts=[term.text])

    def legend(self) -> Iterator[Mark]:
        """It is the same at every stage, so that the view keeps its size."""
        yield from planes.plane_legend(margins=self.has_margins)
        yield Curve(np.zeros((0, 3)), "boundary", width=_CUT_WIDTH, legend="boundary")

    def plane_and_cut(self) -> Iterator[Mark]:
        stages = self.stages
        if not stages.cut:
            return
        yield from planes.boundary_plane(self.plot, self.plane, self._level)
        (xy,) = marks.contours(
            self.plot.bounds, self._scores, [self._level - self.fit.voting.tolerance]
        )
        cut = self._on_sheet(xy)
        yield Curve(cut, "boundary", width=_HAIRLINE)  # it runs on beyond the sheet
        yield Curve(self.outline.clipped(cut), "boundary", width=_CUT_WIDTH)
        if not stages.fall:
            return
        fallen = self._on_floor(xy) if stages.fall == 1 else self._lowered(cut, stages.fall)
        yield Curve(fallen, "boundary", width=_CUT_WIDTH)
        if self.has_margins:
            yield from planes.margin_planes(self.plot, self.plane, stages.fall)

    def _on_sheet(self, xy: Floats) -> Floats:
        return self.risen(xy, self.plot.heights_at(xy, self.lift.grid_heights))
