"""The scene that `show` opens with. The caller's Python makes it, so errors are raised there."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from explorer.core import formatting
from explorer.core.errors import InputError
from explorer.document.scene import Scene
from explorer.labs import BUILT_IN, LABS
from explorer.labs.base import Lab
from explorer.labs.user_model.controls import PREFIX
from explorer.labs.user_model.lab import UserLab, lab_class_for
from explorer.labs.user_model.model import UserModel
from explorer.notebook.data import Data
from explorer.notebook.models import Task
from explorer.ui.io.new_points import scene_for_points


@dataclass(frozen=True)
class Opening:
    scene: Scene
    notice: str

    @classmethod
    def of(
        cls, data: Data, lab_name: str | None, model: UserModel | None, settings: Mapping[str, Any]
    ) -> Self:
        label_kind = None if data.predicts == "height" else data.predicts
        scene, notice = scene_for_points(Scene(), data.points, label_kind)
        if model:
            labs = {**scene.labs, UserLab.name: lab_class_for(model)()}
            scene = replace(scene, labs=labs, lab_name=UserLab.name)
        scene = replace(scene, lab_name=lab_name or scene.lab_name)
        if scene.lab.predicts != data.predicts and len(data.points):
            raise InputError(f"The {lab_name} lab {_NEEDS[scene.lab.predicts]}.")
        values = _checked_settings(scene.lab, settings)
        if "scale" in values or "scale" not in scene.lab.settings():
            notice = ""  # which says that scaling has been turned on
        if data.skipped:
            rows = formatting.count(data.skipped, "row")
            notice = f"Left out for a missing value: {rows}. {notice}".strip()
        return cls(scene.with_settings(values), notice)

    @staticmethod
    def task_of(lab_name: str | None) -> Task | None:
        if lab_name is None:
            return None
        if not isinstance(lab_name, str) or lab_name not in BUILT_IN:
            raise InputError(f"lab must be one of {', '.join(BUILT_IN)}, not {lab_name!r:.60}.")
        return "classification" if LABS[lab_name]().predicts == "class" else "regression"


_NEEDS = {
    "class": "needs classes to predict",
    "height": "needs one feature, and numbers to predict",
    "value": "needs two features, and numbers to predict",
}


def _checked_settings(lab: Lab[Any], settings: Mapping[str, Any]) -> dict[str, Any]:
    """By the lab's own names, with any that they imply, as on the command line."""
    declared = {name.removeprefix(PREFIX): setting for name, setting in lab.settings().items()}
    implied: dict[str, Any] = {}
    given = {}
    for name, value in settings.items():
        setting = declared.get(name) or declared.get(name.lower())
        if setting is None:
            raise InputError(
                f"{lab.title} has no setting called {name!r}. It has {', '.join(declared)}."
            )
        plain = value.tolist() if isinstance(value, np.generic | np.ndarray) else value
        given[setting.name] = setting.checked(plain)
        implied.update(setting.implies)
    return implied | given
