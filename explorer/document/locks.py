"""What a lesson's step keeps the user from changing."""

from dataclasses import dataclass, replace
from typing import Literal

from explorer.core.errors import InputError
from explorer.document.scene import Scene

POINTS_LOCKED = "This step locks its points."
LAB_LOCKED = "This step stays in its own lab."


@dataclass(frozen=True)
class Lock:
    """Its methods take `written`, the step's own scene. The settings are those of its lab."""

    points: bool = False
    settings: tuple[str, ...] | Literal["all"] = ()
    free: tuple[str, ...] = ()  # the exceptions to "all"
    lab: bool = False

    def __bool__(self) -> bool:
        return bool(self.points or self.settings or self.lab)

    def setting_names(self, written: Scene) -> list[str]:
        names = [name for name in written.lab.settings() if name not in self.free]
        return [name for name in names if self.settings == "all" or name in self.settings]

    def applied(self, written: Scene, scene: Scene) -> Scene:
        """The scene, with all that is locked put back as it was written."""
        if self.points and scene.points != written.points:
            scene = replace(scene, points=written.points).with_view(ranges=written.view.ranges)
        if self.lab:
            scene = in_lab_of(written, scene)
        if names := self.changed_settings(written, scene):
            lab_name = written.lab_name
            values = {name: written.lab.values[name] for name in names}
            scene = scene.with_settings(values, lab_name)
            ties = {name: tie for name, tie in written.tied.items() if name in names}
            scene = scene.with_ties({**scene.ties.get(lab_name, {}), **ties}, lab_name)
        return scene

    def changed_settings(self, written: Scene, scene: Scene) -> list[str]:
        """The locked settings that are not as written."""
        lab_name = written.lab_name
        return [
            name
            for name in self.setting_names(written)
            if _state(scene, lab_name, name) != _state(written, lab_name, name)
        ]

    def require_kept(self, written: Scene, before: Scene, after: Scene) -> None:
        """Refuses an edit that changes something locked, unless back to how it was written."""
        if self.points and after.points not in (before.points, written.points):
            raise InputError(POINTS_LOCKED)
        if self.lab and after.lab_name not in (before.lab_name, written.lab_name):
            raise InputError(LAB_LOCKED)
        lab_name = written.lab_name
        for name in self.changed_settings(written, after):
            if _state(after, lab_name, name) != _state(before, lab_name, name):
                raise InputError(f"This step locks “{written.lab.settings()[name].label}”.")


NO_LOCK = Lock()


def in_lab_of(written: Scene, scene: Scene) -> Scene:
    if scene.lab_name == written.lab_name:
        return scene
    return replace(scene, lab_name=written.lab_name).with_view(maximised="")


def _state(scene: Scene, lab_name: str, setting: str) -> object:
    """A tied setting's value follows the points, so its tie stands for it."""
    return scene.ties.get(lab_name, {}).get(setting) or getattr(scene.labs[lab_name], setting)
