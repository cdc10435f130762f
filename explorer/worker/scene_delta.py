"""A scene as it differs from the last one sent, so that a drag does not resend every point."""

from dataclasses import dataclass, replace
from typing import Self

from explorer.core.points import Points
from explorer.document.scene import Scene
from explorer.maths.numerics.arrays import Indices


@dataclass(frozen=True)
class SceneDelta:
    scene: Scene  # the new scene, but without the points, ghosts and labs that are unchanged
    rows: Indices  # where the changed points belong
    point_count: int
    same_ghosts: bool

    @classmethod
    def between(cls, old: Scene, new: Scene) -> Self:
        rows = new.points.differing_rows(old.points)
        same_ghosts = new.ghosts is old.ghosts
        ghosts = tuple(
            replace(ghost, points=_without_table(ghost.points))
            for ghost in (() if same_ghosts else new.ghosts)
        )
        labs = {name: lab for name, lab in new.labs.items() if lab is not old.labs.get(name)}
        points = _without_table(new.points.take(rows))
        scene = replace(new, points=points, ghosts=ghosts, labs=labs)
        return cls(scene, rows, len(new.points), same_ghosts)

    def applied_to(self, old: Scene) -> Scene:
        ghosts = old.ghosts if self.same_ghosts else self.scene.ghosts
        labs = {**old.labs, **self.scene.labs}
        return replace(self.scene, points=self._patched(old.points), ghosts=ghosts, labs=labs)

    def _patched(self, old: Points) -> Points:
        changed = self.scene.points
        if not len(self.rows) and self.point_count == len(old) and changed.names == old.names:
            return old  # the same object, so that comparing it with the last fit's is free
        columns = {key: column.copy() for key, column in old.columns.items()}
        for key, column in columns.items():
            column.resize((self.point_count, *column.shape[1:]), refcheck=False)
            column[self.rows] = changed.columns[key]
        return Points(**columns, **changed.names)


def _without_table(points: Points) -> Points:
    """No fit needs the table, which can be far larger than the points."""
    return replace(points, link=None) if points.link else points
