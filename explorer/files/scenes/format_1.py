"""What a format-1 file means by the keys that it leaves out, whatever today's defaults are."""

from typing import Any

from explorer.document.captions import from_format_1
from explorer.document.scene import Scene
from explorer.files.scenes.schema import File

_LEAST_SQUARES = {
    "target": "height",
    "degree": 1,
    "intercept": True,
    "scale": False,
    "start": (),
    "feature": 1,
}
_CLASSIFIER = {
    "method": "exact",
    "focus": 0,
    "reading": 0.0,
    "advise_n": "auto",
    "advise_d": "auto",
}

# By lab. A setting that came later is listed with the value that gives format 1's answers.
SETTINGS: dict[str, dict[str, Any]] = {
    "regression": {**_LEAST_SQUARES, "model": "polynomial", "ridge": 0.0, "sigma2": "auto"},
    "descent": {
        **_LEAST_SQUARES,
        "method": "gd",
        "rivals": "sgd",
        "step": "auto",
        "steps": 60,
        "batch": 1,
        "loss": "mean",
        "decay": False,
        "momentum": 0.9,
        "adam_scale": "optimum",
        "ridge": 0.0,
        "seed": 0,
        "valley_start": 2.0,
        "cost_n": "auto",
        "cost_d": "auto",
        "cost_k": "auto",
    },
    "projection": _LEAST_SQUARES,
    "logistic": {**_CLASSIFIER, "ridge": 1.0, "degree": 1, "scale": False},
    "svm": {
        **_CLASSIFIER,
        "kernel": "linear",
        "c": 1.0,
        "sigma2": "auto",
        "degree": 2,
        "landmarks": (),
        "widen_bumps": False,
        "by_hand": False,
        "hand_weights": (),
        "mine": (),
        "through_origin": False,
        "scale": False,
    },
    "network": {**_CLASSIFIER, "hidden": 6, "ridge": 0.03, "seed": 0, "activation": "tanh"},
}
_LAYERS = {
    "regression": ("best", "residuals"),
    "descent": ("best", "mine", "zones", "average", "batch"),
    "projection": ("best", "residuals"),
    "logistic": ("best", "shading", "advice"),
    "svm": ("best", "shading", "advice", "margins", "supports"),
    "network": ("best", "shading", "advice"),
}
_PANELS = {
    "regression": ("weights",),
    "descent": ("weights",),
    "projection": ("rn",),
    "logistic": ("sigmoid",),
    "svm": ("losses",),
    "network": ("sigmoid",),
}


def upgrade(file: File) -> None:
    """Change the entries in place, so that they mean today what they meant then."""
    for entry in file.scene_entries():
        _share_scale(entry.settings)
    for step in file.lesson.steps if file.lesson else ():
        for name in ("caption", "question", "answer"):
            text = getattr(step, name)
            if isinstance(text, str):
                setattr(step, name, from_format_1(text))


def _share_scale(settings: dict[str, dict[str, Any]]) -> None:
    """In format 1, descent shared `scale` with the other labs, and the last mention won."""
    mentions = [
        values["scale"]
        for lab_name, values in settings.items()
        if "scale" in values and "scale" in SETTINGS.get(lab_name, ())
    ]
    if mentions:
        for lab_name in ("regression", "descent", *settings):
            if "scale" in SETTINGS.get(lab_name, ()):
                settings.setdefault(lab_name, {})["scale"] = mentions[-1]


def default_scene() -> Scene:
    scene = Scene(lab_name="regression").with_view(layers=_LAYERS, panels=_PANELS)
    for lab_name, values in SETTINGS.items():
        scene = scene.with_settings(values, lab_name)
    return scene
