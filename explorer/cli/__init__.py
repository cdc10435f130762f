"""The `fit-explorer` command. Each subcommand imports only what it needs, so `fit` needs no Qt."""

import argparse
import gc
import os
import sys
from collections.abc import Sequence
from functools import cache
from importlib import import_module
from types import ModuleType

from explorer import ONE_BLAS_THREAD, WORKER_FLAG, __version__
from explorer.cli import console
from explorer.core.errors import InputError

_COMMANDS = ("fit", "curve", "render", "mark", "lessons")
_EXIT_FAILED = 2
_USAGE = """\
fit-explorer [FILE | LESSON]                 open the window
       fit-explorer fit LAB FILE [options]          fit without a window
       fit-explorer curve LAB FILE --over SETTING   cross-validate a setting's values
       fit-explorer render SCENE|LESSON -o OUT      draw to .png, .svg, .pdf or .gif
       fit-explorer mark LESSON FILE|FOLDER...      mark returned homework
       fit-explorer lessons                         list the built-in lessons"""


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit code."""
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    for name, value in ONE_BLAS_THREAD.items():
        os.environ.setdefault(name, value)
    if arguments == [WORKER_FLAG]:
        return int(_load("explorer.worker.serve").serve())
    console.set_output_encoding()
    try:
        with console.exit_on_interrupt():
            return _run(arguments)
    except InputError as error:
        console.print_error(str(error))
        return _EXIT_FAILED
    except BrokenPipeError:  # the reader, such as `head`, has all that it wants
        console.discard_output(sys.stdout)
        return 0
    except OSError as error:
        subject = error.filename or "The output is incomplete"
        console.print_error(f"{subject}: {error.strerror or error}.")
        console.discard_output(sys.stdout)
        return _EXIT_FAILED


@cache
def _load(name: str) -> ModuleType:
    """Modules are never garbage, and searching them, now and at exit, takes a fifth of `fit`."""
    gc.disable()
    module = import_module(name)
    gc.freeze()
    gc.enable()
    return module


def _run(arguments: list[str]) -> int:
    try:
        if arguments and arguments[0] in _COMMANDS:
            command = _load(f"explorer.cli.{arguments[0]}")
            return int(command.run(arguments[1:]))
        return _open_window(arguments)
    finally:
        # A full disk may show only now, and Python's own last flush would be too late to catch.
        if sys.stdout:
            sys.stdout.flush()


def _open_window(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser("fit-explorer", usage=_USAGE)
    parser.add_argument("source", nargs="?", help="a scene, a table, or a lesson's name")
    parser.add_argument("--version", action="version", version=f"Fit Explorer {__version__}")
    parser.add_argument("--self-test", action="store_true", help="try the window, then close it")
    options = parser.parse_args(arguments)

    from explorer.core.qt_libraries import require_qt_libraries

    require_qt_libraries(window=True)

    from explorer.ui.app import run_app

    return run_app(options.source, options.self_test)
