"""The worker process: one answer a request, until the window's end of the pipe closes."""

import os
import pickle
import signal
import sys
import traceback

from explorer.figures import Report
from explorer.limits import InputError
from explorer.scene import Scene
from explorer.worker.engine import Engine
from explorer.worker.protocol import HEADER, Answer, Chore, Export, Typeset, packed
from explorer.worker.typeset import typeset

SLICE = 0.03  # seconds of solving before a provisional fit is shown


def serve() -> int:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C in a terminal is the window's to handle
    requests, replies = os.fdopen(0, "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a library's stray output must not land among the replies
    sys.stdout = sys.stderr
    engine, scene = Engine(), Scene()
    while len(header := requests.read(HEADER.size)) == HEADER.size:
        request = pickle.loads(requests.read(*HEADER.unpack(header)))
        try:
            if isinstance(request, Typeset):
                reply = packed(Typeset(request.lines, tuple(map(typeset, request.lines))))
            elif isinstance(request, Export):
                reply = packed(request.make(engine.fit))  # type: ignore[arg-type]
            elif isinstance(request, Chore):
                request.run()
                reply = packed(None)
            else:
                scene = request.change.applied(scene)
                done = engine.report(scene, request.look, dragging=request.dragging, seconds=SLICE)
                reply = packed(Answer(*done))
        except InputError as refusal:
            reply = packed(str(refusal))
        except Exception:
            engine = Engine()
            failed = Report(status="error", message="This fit failed. Your points are safe.")
            reply = packed(Answer(failed, fault=traceback.format_exc()))
        try:
            replies.write(reply)
            replies.flush()
        except OSError:
            os._exit(0)  # the window has gone
    return 0
