"""`explorer.show`: the window for a script or a notebook.

The window is a process of its own. So the caller's Python never loads Qt, keeps its signals and
hooks, and can run other cells while the window stays live.
"""

import os
import sys
from typing import Any, Literal

from explorer.core.errors import InputError
from explorer.core.qt_libraries import require_qt_libraries
from explorer.notebook.data import read_data
from explorer.notebook.handle import WindowHandle
from explorer.notebook.models import declared_task, pack_model
from explorer.notebook.opening import Opening

_TASKS = (None, "classification", "regression")
_UNSEEN_PLATFORMS = ("offscreen", "minimal")


def show(
    X: Any = None,
    *more: Any,
    x: Any = None,
    y: Any = None,
    label: Any = None,
    test: Any = None,
    lab: str | None = None,
    model: Any = None,
    task: Literal["classification", "regression"] | None = None,
    block: bool | None = None,
    **settings: Any,
) -> WindowHandle:
    """Open Fit Explorer on your data. The result's `points` follow your edits.

        show(X, y, lab="svm", kernel="gaussian")
        show(frame, x="bill", y="flipper", label="species")
        show(X, y, model=KNeighborsClassifier(5))

    X: one or two features, with a row per point. Or a data frame, and then the names of columns.
    y: a class or a number for each point.
    test: true for each test point, the name of such a column, or a share to hold out.
    lab: the lab to open, such as "regression", "logistic" or "svm".
    model: any object with `fit(X, y)` and `predict(X)`. Copies of it are fitted.
    task: whether y holds classes or numbers, where the lab, the model and y leave a doubt.
    block: whether to wait until the window closes. By default only a script waits.
    settings: the lab's settings, or the model's parameters.

    Bad arguments raise ValueError.
    """
    if task not in _TASKS:
        raise InputError(f'task must be "classification" or "regression", not {task!r:.60}.')
    task = task or Opening.task_of(lab) or declared_task(model)
    data = read_data(X, more, x=x, y=y, label=label, test=test, task=task)
    opening = Opening.of(data, lab, None if model is None else pack_model(model, data), settings)
    require_qt_libraries(window=True)
    window = WindowHandle(opening, data)
    if block or (block is None and _should_wait()):
        window.wait()
    return window


def _should_wait() -> bool:
    """A script would end, and take the window with it. But nobody can close an unseen window."""
    ipython = sys.modules.get("IPython")
    has_prompt = hasattr(sys, "ps1") or sys.flags.interactive or (ipython and ipython.get_ipython())
    is_unseen = os.environ.get("QT_QPA_PLATFORM", "").startswith(_UNSEEN_PLATFORMS)
    return not (has_prompt or is_unseen)
