"""An exact fit, such as a pinned one, as a dot in the weight space of a run."""

import numpy as np

from explorer.core.bounds import Bounds
from explorer.core.figures import Dots, Figure
from explorer.labs.classification.fit import AnyClassifierFit, ClassifierFit
from explorer.labs.classification.training.weight_slice import weight_slice
from explorer.labs.fit import Fit

_FEATURE_SETTINGS = ("kernel", "degree", "landmarks", "sigma2", "by_hand", "scale")


def exact_guest_weights(host: AnyClassifierFit, guest: Fit) -> Figure | None:
    """None for a guest that has a run, which draws its own path, or that weighs other features."""
    if host.run is None or not isinstance(guest, ClassifierFit) or guest.run:
        return None
    learner = host.run.learners[host.model_index]
    if learner.weight_pair() is None or not _is_same_model(host, guest):
        return None
    plane = weight_slice(host.run, host)
    position = plane.project(learner.weights_of(guest.model))[None]
    bounds = Bounds.around(np.vstack([position, plane.project(learner.start)]))
    return Figure(marks=[Dots(position, "fit")], bounds=bounds)


def _is_same_model(host: AnyClassifierFit, guest: AnyClassifierFit) -> bool:
    if host.lab.name != guest.lab.name or host.positive_class != guest.positive_class:
        return False
    return all(
        host.lab.values.get(name) == guest.lab.values.get(name) for name in _FEATURE_SETTINGS
    )
