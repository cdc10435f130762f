"""The scenes that the benchmarks share."""

from dataclasses import dataclass, field, replace
from typing import Any

from explorer.document.scene import Scene
from explorer.samples import generate


@dataclass(frozen=True)
class Case:
    title: str
    lab: str
    shape: str
    settings: dict[str, Any] = field(default_factory=dict)
    panels: tuple[str, ...] | None = None
    layers: tuple[str, ...] = ()
    classes: int = 2
    compared: tuple = ()  # a setting and its values

    def variant(self, remark="", *, panels=None, layers=(), **settings):
        title = f"{self.title}, {remark}" if remark else self.title
        settings = self.settings | settings
        return replace(self, title=title, settings=settings, panels=panels, layers=layers)

    def comparing(self, setting, *values):
        title = f"{self.title}, {len(values)} values of {setting}"
        return replace(self, title=title, compared=(setting, values))

    def with_shape(self, shape):
        return replace(self, shape=shape)

    def name(self, count):
        return f"{self.title}, {count:,} {self.shape}"

    def scene(self, count, seed):
        points = generate(self.shape, count, noise=0.6, seed=seed, classes=self.classes)
        scene = Scene(lab_name=self.lab).with_settings(self.settings).with_points(points)
        for layer in self.layers:
            scene = scene.with_layer(layer, True)
        if self.compared:
            scene = scene.with_compared(*self.compared, selected=0)
        return scene if self.panels is None else scene.with_panels(*self.panels)


LINE = Case("regression", "regression", "line")
CURVE = Case("degree 9", "regression", "curve", {"degree": 9})
PLANE = Case("two features", "regression", "plane", {"target": "value"})
KERNEL_RIDGE = Case("kernel ridge", "regression", "curve", {"model": "kernel", "ridge": 0.1})
MEMORISER = Case("memoriser", "regression", "curve", {"model": "memoriser"})
DESCENT = Case("descent", "descent", "line")  # it chooses its own η, steps and scaling
LONG_DESCENT = Case(
    "1,000 steps of GD and SGD", "descent", "line", {"steps": 1000, "rivals": "sgd"}
)
PROJECTION = Case("projection", "projection", "line")
LOGISTIC = Case("logistic", "logistic", "blobs")
CURVED_LOGISTIC = Case("cubic logistic", "logistic", "moons", {"degree": 3})
NETWORK = Case("network", "network", "moons")
LINEAR_SVM = Case("linear SVM", "svm", "blobs")
_GAUSSIAN = {"kernel": "gaussian", "c": 10, "sigma2": 0.3, "scale": True}
GAUSSIAN_SVM = Case("Gaussian SVM", "svm", "moons", _GAUSSIAN)
NARROW_SVM = Case("narrow SVM", "svm", "moons", _GAUSSIAN | {"sigma2": 0.03})
CUBIC_SVM = Case("cubic SVM", "svm", "moons", {"kernel": "polynomial", "degree": 3, "scale": True})
LANDMARKS = Case("landmarks", "svm", "moons", _GAUSSIAN | {"kernel": "landmarks"})
TEN_CLASSES = Case("ten-class SVM", "svm", "blobs", _GAUSSIAN, classes=10)
EVERY_LAB = LINE, DESCENT, PROJECTION, LOGISTIC, LINEAR_SVM, GAUSSIAN_SVM, NETWORK
RUNS = [
    case.variant(method, method=method)
    for case in (LOGISTIC, LINEAR_SVM, GAUSSIAN_SVM, NETWORK)
    for method in ("gd", "sgd")
]
COMPARISONS = [
    CURVE.comparing("degree", 1, 3, 9),
    DESCENT.comparing("step", 0.01, 0.1, 0.3),
    GAUSSIAN_SVM.comparing("c", 0.1, 1, 10),
    RUNS[0].comparing("ridge", 0.1, 1, 10),
]
EVERY_VIEW = LINE, DESCENT, PROJECTION, LOGISTIC, GAUSSIAN_SVM, NETWORK
