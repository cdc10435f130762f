"""The `fit-explorer` command. Each subcommand imports only what it needs, so `fit` needs no Qt."""

import argparse
import io
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from typing import TextIO

from explorer import WORKER_FLAG, __version__
from explorer.core.errors import InputError

_COMMANDS = ("fit", "render", "lessons")
_FAILED = 2
_INTERRUPTED = 130  # what shells report for Ctrl+C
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
    _set_output_encoding()
    try:
        with _exit_on_interrupt():
            return _run(words)
    except InputError as error:
        _complain(str(error))
        return _FAILED
    except BrokenPipeError:  # the reader, such as `head`, has all that it wants
        _discard(sys.stdout)
        return 0
    except OSError as error:
        _complain(f"{error.filename or 'The output is incomplete'}: {error.strerror or error}.")
        _discard(sys.stdout)
        return _FAILED


def _run(words: list[str]) -> int:
    try:
        if words and words[0] in _COMMANDS:
            return int(import_module(f"explorer.cli.{words[0]}").run(words[1:]))
        return _open_window(words)
    finally:
        # A full disk may show only now, and Python's own last flush would be too late to catch.
        if sys.stdout:
            sys.stdout.flush()


@contextmanager
def _exit_on_interrupt() -> Iterator[None]:
    """Ctrl+C ends the process on the spot: a KeyboardInterrupt inside Qt's loading can crash it."""

    def stop(*_: object) -> None:
        _complain("Interrupted.")
        os._exit(_INTERRUPTED)

    previous = signal.getsignal(signal.SIGINT)
    if previous is not signal.SIG_IGN:  # as it is for a job in the background
        signal.signal(signal.SIGINT, stop)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)


def _set_output_encoding() -> None:
    """Files and pipes get UTF-8. Windows would give them a code page with no Σ."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def _complain(message: str) -> None:
    try:
        print(f"fit-explorer: {message}", file=sys.stderr)
    except OSError:
        _discard(sys.stderr)


def _discard(stream: TextIO | None) -> None:
    """Drop what a failed stream still holds, or Python would try it again on exit."""
    if stream:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _open_window(words: list[str]) -> int:
    parser = argparse.ArgumentParser("fit-explorer", usage=_USAGE)
    parser.add_argument("source", nargs="?", help="a scene, a table, or a lesson's name")
    parser.add_argument("--version", action="version", version=f"Fit Explorer {__version__}")
    parser.add_argument("--self-test", action="store_true", help="try the window, then close it")
    options = parser.parse_args(words)

    from explorer.core.qt_libraries import require_qt_libraries

    require_qt_libraries(window=True)

    from explorer.ui.app import run_app

    return run_app(options.source, options.self_test)
