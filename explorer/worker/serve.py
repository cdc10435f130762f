"""The worker process: one reply per request, until the window's end of the pipe closes."""

import os
import select
import signal
import threading
import time
import traceback
from functools import partial
from typing import Any, BinaryIO

from explorer.core.errors import InputError
from explorer.maths.numerics.interruption import Interrupted, interruptible
from explorer.worker.engine import Engine
from explorer.worker.protocol import (
    INTERRUPT,
    Failure,
    encode_message,
    has_input,
    read_messages,
    take_over_pipes,
)
from explorer.worker.requests import Request, WorkerState

_GRACE_SECONDS = 5  # for work under way, such as an autosave, once the window has gone


def serve() -> int:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C in a terminal is the window's to handle
    requests, replies = take_over_pipes()
    if hasattr(select, "poll"):
        threading.Thread(target=_end_with_window, args=[requests], daemon=True).start()
    state = WorkerState()
    for request in read_messages(requests):
        if request == INTERRUPT:
            continue
        with interruptible(partial(has_input, requests)):
            reply = _encoded_reply(request, state)
        try:
            replies.write(reply)
            replies.flush()
        except OSError:
            os._exit(0)  # the window has gone
    return 0


def _end_with_window(requests: BinaryIO) -> None:
    """A user's model may loop for ever, and then the end of the requests would go unseen."""
    hang_up = select.poll()
    hang_up.register(requests, select.POLLHUP)
    hang_up.poll()
    time.sleep(_GRACE_SECONDS)
    os._exit(0)


def _encoded_reply(request: Request[Any], state: WorkerState) -> bytes:
    try:
        return encode_message(request.run(state))
    except Interrupted:
        return encode_message(Failure("interrupted", "A newer edit took over."))
    except InputError as error:
        return encode_message(Failure("refused", str(error)))
    except Exception:
        state.engine = Engine()  # its last fits may be what is wrong
        return encode_message(Failure("crashed", traceback.format_exc()))
