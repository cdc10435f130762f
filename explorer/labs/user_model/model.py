"""A user's own model. Only a worker unpickles it, so its code never runs in the window."""

import contextlib
import io
import linecache
import os
import pickle
import sys
import textwrap
import traceback
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import explorer
from explorer.core.errors import InputError
from explorer.core.points import Target

_OWN_FOLDER = str(Path(explorer.__file__).parent)
_MAX_PRINTED = 4000  # characters; the latest are kept
_MAX_SUMMARY = 160  # characters of an error's message, which goes under the canvas


class Parameter(NamedTuple):
    """One of the model's numbers or switches, which gets a control."""

    name: str
    value: float | bool | None
    main: bool  # if not, it waits under "More settings"


@dataclass(frozen=True)
class UserModel:
    name: str  # of its class
    pickled: bytes
    predicts: Target
    parameters: tuple[Parameter, ...] = ()
    labels: tuple[tuple[str, Any], ...] = ()  # each class's name, and the label that it had in y
    import_path: tuple[str, ...] = ()  # where the user's Python finds modules
    cells: tuple[tuple[str, str], ...] = ()  # the name and the source of each notebook cell in it
    folder: str = "."  # the user's working folder

    def new_instance(self, changes: Mapping[str, Any]) -> Any:
        """A copy of the user's object, with other values for some parameters."""
        os.chdir(self.folder)
        sys.path += [folder for folder in self.import_path if folder not in sys.path]
        for name, source in self.cells:  # so that a traceback can quote them
            linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
        instance = pickle.loads(self.pickled)
        if changes and hasattr(instance, "set_params"):
            instance.set_params(**changes)
        else:
            for name, value in changes.items():
                setattr(instance, name, value)
        return instance


class ModelError(InputError):
    """The user's model has failed, which is no bug of ours."""

    def __init__(self, message: str, details: str = "") -> None:
        super().__init__(message)
        self.details = details or message


class Printed(io.TextIOBase):
    """The end of what a model has printed. An endless loop of prints cannot fill the memory."""

    text = ""

    def write(self, text: str) -> int:
        self.text = (self.text + text)[-_MAX_PRINTED:]
        return len(text)


@contextlib.contextmanager
def users_code(what: str, printed: Printed) -> Iterator[None]:
    """Keep what the block prints, and turn whatever it raises into a ModelError."""
    try:
        with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(printed):
            yield
    except BaseException as error:  # even sys.exit() must not end the worker
        trace = traceback.TracebackException.from_exception(error)
        trace.stack[:] = [each for each in trace.stack if not each.filename.startswith(_OWN_FOLDER)]
        cause = textwrap.shorten(f"{type(error).__name__}: {trace}", _MAX_SUMMARY, placeholder="…")
        raise ModelError(f"{what} raised {cause}", printed.text + "".join(trace.format())) from None
