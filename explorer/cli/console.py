"""Standard output, standard error and Ctrl+C, made safe on every system."""

import io
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO

_EXIT_INTERRUPTED = 130  # what shells report for Ctrl+C


@contextmanager
def exit_on_interrupt() -> Iterator[None]:
    """Ctrl+C ends the process on the spot: a KeyboardInterrupt inside Qt's loading can crash it."""

    def on_interrupt(*_: object) -> None:
        print_error("Interrupted.")
        os._exit(_EXIT_INTERRUPTED)

    previous = signal.getsignal(signal.SIGINT)
    if previous is not signal.SIG_IGN:  # as it is for a job in the background
        signal.signal(signal.SIGINT, on_interrupt)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)


def set_output_encoding() -> None:
    """Files and pipes get UTF-8. Windows would give them a code page with no Σ."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def print_error(message: str) -> None:
    try:
        print(f"fit-explorer: {message}", file=sys.stderr)
    except OSError:
        discard_output(sys.stderr)


def discard_output(stream: TextIO | None) -> None:
    """Drop what a failed stream still holds, or Python would try it again on exit."""
    if stream:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
