"""A classifier's exported script gives the scores that the lab shows."""

import runpy

import numpy as np
import pytest

from explorer.files.results import python_script
from explorer.labs import LABS
from explorer.samples import generate

PLACED = {"kernel": "landmarks", "landmarks": [(0, 0), (2, 1), (1, 2)]}
SCALABLE = [
    ("logistic", {}),
    ("logistic", {"degree": 3, "ridge": 0.1}),
    ("svm", {"c": 3}),
    ("svm", {"kernel": "polynomial"}),
    ("svm", {"kernel": "gaussian"}),
    ("svm", {"kernel": "landmarks", "sigma2": 2}),
    ("svm", PLACED),
]
MODELS = [(name, values | {"scale": on}) for name, values in SCALABLE for on in (False, True)]
MODELS += [("network", {})]
BY_HAND = PLACED | {"by_hand": True, "hand_weights": (-1, 2, 0.5)}
CASES = [(*model, classes) for model in MODELS for classes in (2, 3)]
CASES += [("svm", BY_HAND | {"scale": on}, 2) for on in (False, True)]


@pytest.mark.parametrize(("name", "values", "classes"), CASES, ids=str)
def test_the_script_gives_the_same_scores(name, values, classes, tmp_path):
    points = generate("blobs", 40, 1.0, 0.2, classes=classes)
    fit = LABS[name](**values).fit(points.changed(slice(None), xy=points.xy * [1.5, 0.6] + 1))
    (path := tmp_path / "fit.py").write_bytes(python_script(fit))
    decision = runpy.run_path(str(path))["decision"]
    np.testing.assert_allclose(decision, fit.scores, rtol=2e-3, atol=2e-3)
