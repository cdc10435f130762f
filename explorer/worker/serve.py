"""The worker process: one reply per request, until the window's end of the pipe closes."""

import os
import pickle
import signal
import sys
import traceback
from typing import Any

from explorer.core.errors import InputError
from explorer.worker.engine import Engine
from explorer.worker.protocol import HEADER, Failure, encode_message
from explorer.worker.requests import Request, WorkerState

_STDIN, _STDOUT, _STDERR = range(3)


def serve() -> int:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C in a terminal is the window's to handle
    requests = os.fdopen(_STDIN, "rb")
    replies = os.fdopen(os.dup(_STDOUT), "wb")
    os.dup2(_STDERR, _STDOUT)  # a library's stray output must not land among the replies
    sys.stdout = sys.stderr
    state = WorkerState()
    while len(header := requests.read(HEADER.size)) == HEADER.size:
        (length,) = HEADER.unpack(header)
        reply = _encoded_reply(pickle.loads(requests.read(length)), state)
        try:
            replies.write(reply)
            replies.flush()
        except OSError:
            os._exit(0)  # the window has gone
    return 0


def _encoded_reply(request: Request[Any], state: WorkerState) -> bytes:
    try:
        return encode_message(request.run(state))
    except InputError as error:
        return encode_message(Failure("refused", str(error)))
    except Exception:
        state.engine = Engine()  # its last fits may be what is wrong
        return encode_message(Failure("crashed", traceback.format_exc()))
