"""The `fit-explorer` command. Each subcommand imports only what it needs, so `fit` needs no Qt."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from explorer import WORKER_FLAG, __version__
from explorer.limits import InputError

_COMMANDS = ("fit", "render", "lessons")
_USAGE = """\
fit-explorer [FILE | LESSON]                 open the window
       fit-explorer fit LAB FILE [options]          fit without a window
       fit-explorer render SCENE|LESSON -o OUT      draw to .png, .svg, .pdf or .gif
       fit-explorer lessons                         list the built-in lessons"""


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    # The products are small, and a second BLAS thread stalls them whenever a core is busy.
    for name in ("OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ.setdefault(name, "1")
    if words == [WORKER_FLAG]:
        from explorer.worker.serve import serve

        return serve()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        if words and words[0] in _COMMANDS:
            return int(import_module(f"explorer.cli.{words[0]}").run(words[1:]))
        return _open_window(words)
    except InputError as error:
        print(f"fit-explorer: {error}", file=sys.stderr)
        return 2
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0


def _open_window(words: list[str]) -> int:
    parser = argparse.ArgumentParser("fit-explorer", usage=_USAGE)
    parser.add_argument("source", nargs="?", help="a scene, a table, or a lesson's name")
    parser.add_argument("--version", action="version", version=f"Fit Explorer {__version__}")
    parser.add_argument("--self-test", action="store_true", help="try the window, then close it")
    options = parser.parse_args(words)

    from explorer.system import require_qt_libraries

    require_qt_libraries(window=True)

    from explorer.ui.app import run_app

    return run_app(options.source, options.self_test)
