"""What the caller of `show` and its window tell each other, after the Opening."""

from dataclasses import dataclass, replace
from typing import Any, Self

from explorer.core.points import Points
from explorer.document.scene import Scene
from explorer.labs.user_model.lab import UserLab

CLOSE = "close"


@dataclass(frozen=True)
class WindowState:
    """The window sends one after each finished edit, so asking for the points never waits."""

    points: Points
    lab_name: str
    settings: dict[str, Any]

    @classmethod
    def of(cls, scene: Scene) -> Self:
        lab = scene.lab
        settings = lab.parameters if isinstance(lab, UserLab) else lab.values
        points = replace(scene.points, link=None)  # the caller has the table already
        return cls(points, scene.lab_name, settings)
