"""The examples that an empty window offers."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from explorer.core.points import Points
from explorer.document.scene import Scene
from explorer.labs.common.names import Panels
from explorer.samples import DATASETS, generate


@dataclass(frozen=True)
class Example:
    title: str
    subtitle: str
    icon: str
    lab_name: str
    make_points: Callable[[], Points]
    settings: Mapping[str, Any] = field(default_factory=dict)
    panels: tuple[str, ...] = ()  # in place of the lab's default ones

    def scene(self) -> Scene:
        scene = Scene(lab_name=self.lab_name).with_settings(self.settings)
        if self.panels:
            scene = scene.with_panels(*self.panels)
        scene = scene.with_points(self.make_points())
        return scene.with_view(playhead=0) if scene.lab.plays else scene  # a run waits for Play


EXAMPLES = (
    Example(
        "Fit a line",
        "Least squares and its residuals",
        "line",
        "regression",
        partial(generate, "line", size=14, noise=0.3, classes=1),
    ),
    Example(
        "Overfit a curve",
        "Training error against test error",
        "wiggle",
        "regression",
        partial(generate, "curve", size=18, noise=0.3, test_share=0.33, classes=1),
        {"degree": 9},
        (Panels.DEGREES,),
    ),
    Example(
        "Project onto a plane",
        "Three points as one vector",
        "edge-on",
        "projection",
        partial(Points.of, [(-2, -1), (0.5, 2.5), (2, 1)]),
    ),
    Example(
        "Walk downhill",
        "Gradient descent, step by step",
        "contours",
        "descent",
        partial(generate, "line", size=14, noise=0.3, classes=1),
    ),
    Example(
        "Tell penguins apart",
        "Logistic regression on real data",
        "boundary",
        "logistic",
        DATASETS["penguins"].load,
    ),
    Example(
        "Bend the boundary",
        "An SVM with a Gaussian kernel",
        "bend",
        "svm",
        partial(generate, "moons", size=60, noise=0.25),
        {"kernel": "gaussian", "scale": True},  # scaled, so that σ is round on equal axes
    ),
)
