"""Giving up work whose answer is no longer wanted.

A solver can pause only once it has a model to show. At the limits that takes seconds, so long loops
also call `checkpoint`, where a newer edit can end them.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_should_stop: ContextVar[Callable[[], bool]] = ContextVar("should_stop", default=lambda: False)


class Interrupted(Exception):
    """The work was given up. Earlier results are as they were."""


@contextmanager
def interruptible(should_stop: Callable[[], bool]) -> Iterator[None]:
    """Within this, on this thread, each checkpoint asks `should_stop`."""
    token = _should_stop.set(should_stop)
    try:
        yield
    finally:
        _should_stop.reset(token)


def checkpoint() -> None:
    """Raise Interrupted if the caller has asked for that."""
    if _should_stop.get()():
        raise Interrupted
