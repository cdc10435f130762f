"""The script for a user's model. The model's own code stays in the notebook that it came from."""

from collections.abc import Mapping
from typing import Any

from explorer.labs.common.inputs import input_count
from explorer.labs.user_model.fit import UserFit

_CLASSIFIER = """
labels = np.array({labels!a})  # each class, as your y had it
fitted.fit(xy[:, :{width}].copy(), labels[classes])


class Model:
    def predict(self, inputs):
        \"\"\"The class of each row, as an index into class_names.\"\"\"
        answers = np.reshape(fitted.predict(np.array(inputs, dtype=float)), (-1, 1))
        return (answers == labels).argmax(axis=1)


model = Model()
"""
_REGRESSOR = """
fitted.fit(xy[:, :{width}].copy(), {targets}.copy())


class Model:
    def predict(self, inputs):
        return np.ravel(fitted.predict(np.array(inputs, dtype=float)))


model = Model()
"""


def user_script(fit: UserFit, changes: Mapping[str, Any]) -> str:
    predicts = fit.model.predicts
    width = input_count(fit.points, predicts)
    source = (
        "from copy import deepcopy\n\n"
        f"# Run this after `my_model = ...`, which is the {fit.model.name!a} that you showed.\n"
        "fitted = deepcopy(my_model)\n"
    )
    if changes and hasattr(fit.instance, "set_params"):
        source += f"fitted.set_params(**{dict(changes)!a})\n"
    else:
        source += "".join(f"setattr(fitted, {name!a}, {new!r})\n" for name, new in changes.items())
    if predicts == "class":
        source += _CLASSIFIER.format(labels=fit.labels.tolist(), width=width)
    else:
        targets = "xy[:, 1]" if predicts == "height" else "values"
        source += _REGRESSOR.format(width=width, targets=targets)
    return source + f"predicted = model.predict(xy[:, :{width}])\n"
