"""Packing a user's model for the worker. The user's own object is only ever read."""

import inspect
import io
import linecache
import marshal
import math
import sys
from pathlib import Path
from types import CodeType
from typing import Any, Literal

import cloudpickle
import numpy as np

from explorer.core.errors import InputError
from explorer.labs.user_model.model import Parameter, UserModel
from explorer.notebook.data import Data

Task = Literal["classification", "regression"]

_TASKS: dict[object, Task] = {"classifier": "classification", "regressor": "regression"}
_MAX_MAIN_PARAMETERS = 4
# What scikit-learn calls the parameters that decide how closely a model fits.
_WELL_KNOWN = ("n_neighbors", "max_depth", "min_samples_leaf", "n_estimators", "C", "alpha")
_COUNTS_OR_NONE = ("max_depth", "max_leaf_nodes")
_NO_EFFECT = ("verbose", "n_jobs", "warm_start", "copy", "copy_X", "cache_size", "leaf_size")


def declared_task(model: Any) -> Task | None:
    """What a model in scikit-learn's style says that it is."""
    try:
        kind = model.__sklearn_tags__().estimator_type
    except (AttributeError, TypeError):
        kind = getattr(model, "_estimator_type", None)
    return _TASKS.get(kind) if isinstance(kind, str) else None


def pack_model(model: Any, data: Data) -> UserModel:
    if inspect.isclass(model):
        raise InputError(f"model must be an object and not a class: pass {model.__name__}().")
    name = type(model).__name__
    lacking = [each for each in ("fit", "predict") if not callable(getattr(model, each, None))]
    if lacking:
        raise InputError(
            f"model must have fit(X, y) and predict(X), but {name} has no {' or '.join(lacking)}."
        )
    pickled = io.BytesIO()
    pickler = _Pickler(pickled)
    try:
        pickler.dump(model)
    except Exception as error:
        raise InputError(
            f"{name} cannot be copied to the window: {error}. "
            "Open files, locks and connections must be made inside fit."
        ) from error
    return UserModel(
        name=name,
        pickled=pickled.getvalue(),
        predicts=data.predicts,
        parameters=_parameters(model),
        labels=data.labels,
        import_path=tuple(str(Path(folder).absolute()) for folder in sys.path),
        cells=tuple(pickler.sources.items()),
        folder=str(Path.cwd()),
    )


class _Pickler(cloudpickle.Pickler):
    """It keeps where each function was written, which cloudpickle drops and a traceback needs."""

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.sources: dict[str, str] = {}  # by the name of a cell or a script

    def reducer_override(self, value: object) -> Any:
        if not isinstance(value, CodeType):
            return super().reducer_override(value)
        self.sources[value.co_filename] = "".join(linecache.getlines(value.co_filename))
        return marshal.loads, (marshal.dumps(value),)  # the worker is this very Python


def _parameters(model: Any) -> tuple[Parameter, ...]:
    """Those that a control can set. The user's own choices and the well-known ones come first."""
    defaults = _constructor_defaults(model)
    is_library = callable(getattr(model, "get_params", None))
    if is_library:
        values = model.get_params()
    else:
        values = {name: getattr(model, name) for name in defaults if hasattr(model, name)}
    values = {
        name: value.item() if isinstance(value, np.generic) else value
        for name, value in values.items()
    }
    names = [name for name, value in values.items() if _can_have_control(name, value)]

    def is_main(name: str) -> bool:
        step, _, own_name = name.rpartition("__")
        default = _constructor_defaults(values.get(step, model)).get(own_name)
        is_chosen = values[name] != default and own_name != "random_state"
        return is_chosen or own_name in _WELL_KNOWN or len(names) <= _MAX_MAIN_PARAMETERS

    main = [name for name in names if is_main(name)][:_MAX_MAIN_PARAMETERS]
    return tuple(Parameter(name, values[name], name in main) for name in names)


def _constructor_defaults(model: Any) -> dict[str, Any]:
    try:
        parameters = inspect.signature(type(model)).parameters
    except (ValueError, TypeError):  # as for a class that is written in C
        return {}
    return {name: parameter.default for name, parameter in parameters.items()}


def _can_have_control(name: str, value: Any) -> bool:
    own_name = name.rpartition("__")[2]
    if value is None:
        return own_name in _COUNTS_OR_NONE
    is_number = type(value) in (bool, int) or (type(value) is float and math.isfinite(value))
    return is_number and own_name not in _NO_EFFECT
