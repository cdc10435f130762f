"""Taking a user's edits along from one of a lesson's scenes to the next."""

from dataclasses import replace

from explorer.core.view import View
from explorer.document.scene import Scene


def carry_edits(edited: Scene, old_step: Scene, new_step: Scene) -> Scene:
    """Apply to the user's scene only what differs between the two steps."""
    if old_step.points != new_step.points:
        return new_step
    for name, lab in new_step.labs.items():
        old_values = old_step.labs[name].values
        changes = {key: value for key, value in lab.values.items() if old_values[key] != value}
        edited = edited.with_settings(changes, name)
    ghosts = edited.ghosts if old_step.ghosts == new_step.ghosts else new_step.ghosts
    same_comparisons = old_step.comparisons == new_step.comparisons
    comparisons = edited.comparisons if same_comparisons else new_step.comparisons
    ties = edited.ties if old_step.ties == new_step.ties else new_step.ties
    view = new_step.view
    if _cameras_of(old_step.view) == _cameras_of(view):
        view = replace(view, poses=edited.view.poses)
    for name in ("ranges", "probe"):
        if getattr(old_step.view, name) == getattr(view, name):
            view = replace(view, **{name: getattr(edited.view, name)})
    return replace(
        edited,
        lab_name=new_step.lab_name,
        ghosts=ghosts,
        comparisons=comparisons,
        ties=ties,
        view=view,
    )


def _cameras_of(view: View) -> tuple[object, ...]:
    return view.poses, view.camera, view.camera_zoom
