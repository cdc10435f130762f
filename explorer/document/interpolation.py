"""The scenes between two others, so that a change can be shown as a movement."""

from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any

import numpy as np

from explorer.core.bounds import Bounds
from explorer.core.camera_pose import Angles, CameraPose
from explorer.core.figures import Figure
from explorer.core.points import Points
from explorer.core.settings import Number, Positions, Weights
from explorer.core.view import CANVAS, View, step_at
from explorer.document.comparison import Comparison
from explorer.document.scene import Scene
from explorer.labs.base import Lab
from explorer.maths.numerics.arrays import Floats

_MAX_MOVING_POINTS = 10_000  # more cannot be refitted and redrawn in a frame
_SAME_SIZE = 1e-6  # ranges whose sizes differ by less than this share only slide


class Interpolation:
    """Ranges, the camera, numbers, points and the playhead move. The rest is as at the end."""

    def __init__(
        self, start: Scene, end: Scene, figures: Mapping[str, Figure], last_step: int = 0
    ) -> None:
        """`figures` are those on show, which know their automatic ranges and named cameras.

        `last_step` is the length of the run on show.
        """
        self._start = start
        self._end = end
        self._named_cameras = {
            name: figure.volume.cameras
            for name, figure in figures.items()
            if figure.volume and start.view.pose_of(name) != end.view.pose_of(name)
        }
        self._settings = _setting_pairs(start.lab, end.lab)
        self._arrays = _array_pairs(start.lab, end.lab)
        self._playheads = _playhead_pair(start, end, last_step)
        same_count = len(start.points) == len(end.points) <= _MAX_MOVING_POINTS
        self._moves_points = same_count and start.points != end.points
        # New points that cannot move fade in where they are. A glide would cross blank space.
        cuts_points = not same_count and start.points != end.points
        self._ranges = {} if cuts_points else _range_pairs(start, end, figures)

    @property
    def moves(self) -> bool:
        """Whether there is anything to see between the two scenes."""
        start = self._start
        end = self._end
        return bool(
            self._ranges
            or self._named_cameras
            or self._settings
            or self._arrays
            or self._moves_points
            or self.steps_walked > 1
            or _probe_between(start.view, end.view, 0) != end.view.probe
            or _comparison_between(start, end, 0)
        )

    @property
    def steps_walked(self) -> int:
        """How far the playhead goes."""
        return abs(self._playheads[1] - self._playheads[0]) if self._playheads else 0

    @property
    def animation_share(self) -> float:
        """How much it plays of a setting that is an animation, such as the kernel's lift."""
        shares = [
            abs(last - first) / (setting.high - setting.low)
            for setting, first, last in self._settings
            if setting.stages
        ]
        return max(shares, default=0.0)

    @property
    def has_cut(self) -> bool:
        """Whether some of the change cannot move, and so had better fade in."""
        first = self.scene_at(0.0)
        start = self._start
        views = start.view.ranges.keys() ^ first.view.ranges.keys()
        return (
            first.lab != start.lab
            or first.ghosts != start.ghosts
            or (first.layers, first.panels) != (start.layers, start.panels)
            or first.view.maximised != start.view.maximised
            or (first.view.playhead != start.view.playhead and self._playheads is None)
            or first.comparison != start.comparison
            or first.view.side_by_side != start.view.side_by_side
            or not np.array_equal(first.points.classes, start.points.classes)
            or (first.points != start.points and not self._moves_points)
            or bool(views - self._ranges.keys())
        )

    def scene_at(self, share: float) -> Scene:
        """The scene that lies this share of the way, from 0 to 1."""
        start = self._start
        scene = self._end
        ranges = dict(scene.view.ranges)
        for name, (first, last) in self._ranges.items():
            ranges[name] = _bounds_between(first, last, share)
        probe = _probe_between(start.view, scene.view, share)
        scene = scene.with_view(ranges=ranges, probe=probe)
        if self._playheads:
            scene = scene.with_view(playhead=_playhead_between(*self._playheads, share))
        for name, named in self._named_cameras.items():
            poses = start.view.pose_of(name), self._end.view.pose_of(name)
            scene = scene.with_pose(name, _pose_between(*poses, named, share))
        if self._settings:
            values = {
                setting.name: _value_between(setting, first, last, share)
                for setting, first, last in self._settings
            }
            scene = scene.with_settings(values)
        for name, (first_array, last_array) in self._arrays.items():
            scene = scene.with_settings({name: _linear(first_array, last_array, share).tolist()})
        if comparison := _comparison_between(start, self._end, share):
            scene = scene.with_comparison(comparison)
        if self._moves_points:
            scene = scene.with_edit(self._points_at(share, scene.bounds))
        return scene

    def _points_at(self, share: float, bounds: Bounds) -> Points:
        """Each moves straight across the screen, however the canvas's range changes."""
        start = self._start
        end = self._end
        first = (start.points.xy - start.bounds.centre) / start.bounds.size
        last = (end.points.xy - end.bounds.centre) / end.bounds.size
        xy = bounds.centre + bounds.size * _linear(first, last, share)
        values = _linear(start.points.values, end.points.values, share)
        return replace(end.points, xy=xy, values=values)


def rebased(scene: Scene, frame: Scene, end: Scene) -> Scene:
    """Make to `end` the changes that made `scene` from `frame`, one of the scenes on the way."""
    view_changes = {
        field.name: getattr(scene.view, field.name)
        for field in fields(View)
        if getattr(scene.view, field.name) is not getattr(frame.view, field.name)
    }
    return replace(
        scene,
        points=end.points if scene.points is frame.points else scene.points,
        labs=end.labs if scene.labs is frame.labs else scene.labs,
        comparisons=(
            end.comparisons if scene.comparisons is frame.comparisons else scene.comparisons
        ),
        ties=end.ties if scene.ties is frame.ties else scene.ties,
        view=replace(end.view, **view_changes),
    )


def _range_pairs(
    start: Scene, end: Scene, figures: Mapping[str, Figure]
) -> dict[str, tuple[Bounds, Bounds]]:
    """By view, the first and last range, where both are known and they differ."""
    pairs = {CANVAS: (start.bounds, end.bounds)}
    for name in end.panels:
        automatic = figures[name].bounds if name in figures else None
        first = start.view.ranges.get(name, automatic)
        last = end.view.ranges.get(name, automatic)
        if first and last:
            pairs[name] = first, last
    return {name: pair for name, pair in pairs.items() if pair[0] != pair[1]}


def _setting_pairs(start: Lab[Any], end: Lab[Any]) -> list[tuple[Number[float], float, float]]:
    """The real-valued settings that differ. Counts, such as a degree or a seed, cannot glide."""
    if start.name != end.name:
        return []
    pairs = []
    for name, setting in end.settings().items():
        first = getattr(start, name)
        last = getattr(end, name)
        differs = first != last and None not in (first, last)
        if not differs or not isinstance(setting, Number) or setting.whole:
            continue
        # Rewinding an animation would show what is yet to come.
        if not (setting.stages and last < first):
            pairs.append((setting, first, last))
    return pairs


def _array_pairs(start: Lab[Any], end: Lab[Any]) -> dict[str, tuple[Floats, Floats]]:
    """By setting, the weights and landmarks that differ but are as many as before."""
    if start.name != end.name:
        return {}
    pairs = {}
    for name, setting in end.settings().items():
        first = getattr(start, name)
        last = getattr(end, name)
        if isinstance(setting, Weights | Positions) and first != last and len(first) == len(last):
            pairs[name] = np.array(first), np.array(last)
    return pairs


def _playhead_pair(start: Scene, end: Scene, last_step: int) -> tuple[int, int] | None:
    """None if it stays or jumps. Rewinding a run that changes would show what is yet to come."""
    if start.lab_name != end.lab_name or not (start.lab.plays and end.lab.plays):
        return None
    first = step_at(start.view.playhead, last_step)
    last = step_at(end.view.playhead, last_step)
    is_same_run = (start.lab, start.points) == (end.lab, end.points)
    return (first, last) if first < last or (is_same_run and first > last) else None


def _playhead_between(first: int, last: int, share: float) -> int:
    """The early steps of a run are the long ones, so they get the most time."""
    return int(round(_geometric(first + 1, last + 1, share)) - 1)


def _probe_between(start: View, end: View, share: float) -> tuple[float, float] | None:
    if start.probe is None or end.probe is None:
        return end.probe
    x, y = _linear(np.array(start.probe), np.array(end.probe), share).tolist()
    return x, y


def _comparison_between(start: Scene, end: Scene, share: float) -> Comparison | None:
    """None unless both compare as many values of one real-valued setting, and these differ."""
    first = start.comparison
    last = end.comparison
    if not first or not last or first == last or start.lab_name != end.lab_name:
        return None
    setting = last.declaration(end.lab)
    same_runs = len(first.others) == len(last.others) and first.selected == last.selected
    if first.setting != last.setting or not same_runs or setting.whole:
        return None
    others = [
        new if None in (old, new) else _value_between(setting, old, new, share)
        for old, new in zip(first.others, last.others, strict=True)
    ]
    return replace(last, others=tuple(others))


def _value_between(setting: Number[float], first: float, last: float, share: float) -> float:
    """At an even pace along the setting's slider."""
    if setting.log and first > 0 and last > 0:
        value = _geometric(first, last, share)
    else:
        value = _linear(first, last, share)
    return float(np.clip(value, min(first, last), max(first, last)))


def _bounds_between(first: Bounds, last: Bounds, share: float) -> Bounds:
    """A zoom at an even pace, about the one place that both ranges show at the same pixel."""
    size = _geometric(first.size, last.size, share)
    growth = last.size - first.size
    slides = np.abs(growth) <= _SAME_SIZE * first.size
    shares = np.where(slides, share, (size - first.size) / np.where(slides, 1.0, growth))
    bounds = Bounds.centred(_linear(first.centre, last.centre, shares), size)
    return bounds if bounds.drawable else last


def _pose_between(
    first: CameraPose, last: CameraPose, named: Mapping[str, Angles], share: float
) -> CameraPose:
    x, y, z = _linear(np.array(first.offset), np.array(last.offset), share).tolist()
    return CameraPose(
        angles=_angles_between(first.angles_among(named), last.angles_among(named), share),
        zoom=_geometric(first.zoom, last.zoom, share),
        offset=(x, y, z),
        fitted=_angles_between(first.fitted_among(named), last.fitted_among(named), share),
    )


def _angles_between(first: Angles, last: Angles, share: float) -> Angles:
    """The shorter way round."""
    turn = (last[0] - first[0] + 180) % 360 - 180
    return first[0] + share * turn, _linear(first[1], last[1], share)


def _linear(first: Any, last: Any, share: Any) -> Any:
    return first + share * (last - first)


def _geometric(first: Any, last: Any, share: float) -> Any:
    return first ** (1 - share) * last**share
