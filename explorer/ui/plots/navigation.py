"""Panning, zooming and resetting a view. Each ends as a change to the scene's `View`."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal, TypeVar

import numpy as np
from PySide6.QtCore import QPointF

from explorer.core import limits
from explorer.core.bounds import Bounds
from explorer.core.camera_pose import CameraPose
from explorer.core.figures import Figure
from explorer.core.view import CANVAS
from explorer.document.scene import Scene
from explorer.maths.numerics.arrays import Floats
from explorer.ui.paint.axes import bottom_axis_height
from explorer.ui.paint.camera import Camera
from explorer.ui.paint.host import PlotHost
from explorer.ui.paint.ranges import can_show, wanted_range
from explorer.ui.paint.transforms import Transform, Transform2D
from explorer.ui.plots.hit_testing import pixel_of
from explorer.ui.session import Session

AxisIndex = Literal[0, 1]
ValueT = TypeVar("ValueT")

_MIN_CAMERA_ZOOM = 0.4
_MAX_CAMERA_ZOOM = 8.0
_MAX_CAMERA_OFFSET = 1.5  # in radii, so that the figure cannot be lost far out of sight


@dataclass(frozen=True)
class Navigator:
    """Moves the view `key`, starting from what it showed when this was made."""

    session: Session
    key: str
    host: PlotHost
    figure: Figure
    transform: Transform
    scene: Scene

    def axis_at(self, position: QPointF) -> AxisIndex | None:
        """The axis whose ticks or title lie at this position, if any."""
        rect = self.transform.rect
        if self.figure.bounds is None:
            return None
        if position.x() < rect.left() and rect.top() <= position.y() <= rect.bottom():
            return 1
        height = bottom_axis_height(self.figure, self.session.theme)
        if position.x() >= rect.left() and 0 < position.y() - rect.bottom() <= height:
            return 0
        return None

    def pan(self, pixels: Floats) -> None:
        """Slides the picture rightwards and downwards."""
        if isinstance(self.transform, Camera):
            middle = pixel_of(self.transform.rect.center())
            self._look_at(self.transform.position(middle - pixels), self._pose.zoom)
        elif self.figure.bounds:
            shift = -pixels / self.transform.scale
            self._set_range(self.host.panned(self._range(self.transform), shift))

    def orbit(self, turn: float, tilt: float) -> None:
        """Moves a 3-D view's camera round and up, by these degrees."""
        if self.figure.volume:
            self._set_pose(self._pose.orbited(self.figure.volume.cameras, turn, tilt))

    def zoom(
        self, factor: float, pixel: Floats | None = None, axis: AxisIndex | None = None
    ) -> None:
        """Multiplies the range, or one axis's. The pixel, or else the middle, stays in place."""
        transform = self.transform
        if isinstance(transform, Camera):
            self._zoom_camera(transform, factor, pixel)
            return
        if self.figure.bounds is None:
            return
        pivot = transform.bounds.centre if pixel is None else transform.position(pixel)
        if axis is None:
            self._set_range(self.host.zoomed(self._range(transform), np.full(2, factor), pivot))
            return
        factors = np.ones(2)
        factors[axis] = factor
        unlocks = transform.equal_axes or self.figure.aspect is not None
        self._set_range(self.host.zoomed(transform.bounds, factors, pivot), unlocks=unlocks)

    def reset(self) -> None:
        """Back to the first picture. Scaling one axis turns equal axes off, so that goes too."""
        scene = self.session.scene
        view = scene.view
        if self.figure.volume:
            self.session.glide_to(scene.with_pose(self.key, CameraPose()))
            return
        if view.equal_axes.get(self.key) is False:
            scene = scene.with_view(equal_axes=_without(view.equal_axes, self.key))
        if self.key == CANVAS:
            ranges = {**view.ranges, CANVAS: Bounds.around(scene.points.xy)}
            self.session.glide_to(scene.with_view(ranges=ranges, probe=None))
        else:
            self.session.glide_to(scene.with_view(ranges=_without(view.ranges, self.key)))

    def toggle_equal_axes(self) -> None:
        scene = self.session.scene
        switches = {**scene.view.equal_axes, self.key: not self.has_equal_axes}
        self.session.set_view(scene.with_view(equal_axes=switches))

    @property
    def has_equal_axes(self) -> bool:
        return isinstance(self.transform, Transform2D) and self.transform.equal_axes

    @property
    def _pose(self) -> CameraPose:
        return self.scene.view.pose_of(self.key)

    def _zoom_camera(self, camera: Camera, factor: float, pixel: Floats | None) -> None:
        zoom = min(max(self._pose.zoom / factor, _MIN_CAMERA_ZOOM), _MAX_CAMERA_ZOOM)
        centre = camera.volume.centre
        pivot = centre if pixel is None else camera.position(pixel)
        self._look_at(pivot + (centre - pivot) * self._pose.zoom / zoom, zoom)

    def _look_at(self, position: Floats, zoom: float) -> None:
        volume = self.figure.volume
        if volume is None:
            return
        offset = (position - volume.centre) / (volume.radius or 1.0)
        x, y, z = offset.clip(-_MAX_CAMERA_OFFSET, _MAX_CAMERA_OFFSET).tolist()
        self._set_pose(replace(self._pose, zoom=zoom, offset=(x, y, z)))

    def _set_pose(self, pose: CameraPose) -> None:
        self.session.set_view(self.session.scene.with_pose(self.key, pose))

    def _range(self, transform: Transform2D) -> Bounds:
        """For the canvas it is the scene's range, before equal axes have widened it."""
        if self.key == CANVAS:
            return wanted_range(self.figure, self.key, self.scene.view)
        return transform.bounds

    def _set_range(self, bounds: Bounds, *, unlocks: bool = False) -> None:
        """A range that is too small to draw, or beyond where any point can be, is ignored."""
        if not can_show(bounds, self.figure.logs) or max(map(abs, bounds)) >= limits.COORDINATE:
            return
        view = self.session.scene.view
        switches = {**view.equal_axes, self.key: False} if unlocks else view.equal_axes
        ranges = {**view.ranges, self.key: bounds}
        self.session.set_view(self.session.scene.with_view(ranges=ranges, equal_axes=switches))


def _without(by_view: Mapping[str, ValueT], key: str) -> dict[str, ValueT]:
    return {other: value for other, value in by_view.items() if other != key}
