"""What a file can hold of a scene that has a user's own model in it."""

from dataclasses import replace

from explorer.document.scene import Scene
from explorer.labs import BUILT_IN


def with_built_in_labs(scene: Scene) -> Scene:
    """No file holds code. The points stay, in a lab that predicts the same thing of them."""
    if scene.labs.keys() <= set(BUILT_IN):
        return scene
    if scene.lab_name not in BUILT_IN:
        predicts = scene.lab.predicts
        stand_in = "svm" if predicts == "class" else "regression"
        scene = replace(scene, lab_name=stand_in).with_view(maximised="")
        if predicts != "class":
            scene = scene.with_settings({"target": predicts})
    return replace(
        scene,
        labs={name: scene.labs[name] for name in BUILT_IN},
        ghosts=tuple(ghost for ghost in scene.ghosts if ghost.lab.name in BUILT_IN),
        comparisons={name: each for name, each in scene.comparisons.items() if name in BUILT_IN},
        ties={name: each for name, each in scene.ties.items() if name in BUILT_IN},
    )
