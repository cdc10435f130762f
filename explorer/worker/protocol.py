"""How messages travel between the window and its worker, over pipes that only they hold."""

import os
import pickle
import select
import struct
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO, Any, BinaryIO, Literal

HEADER = struct.Struct("<Q")  # each message starts with its length in bytes
INTERRUPT = "interrupt"  # the only message that may be sent during a request. It gets no reply.
_STDIN, _STDOUT, _STDERR = range(3)


def encode_message(message: object) -> bytes:
    body = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    return HEADER.pack(len(body)) + body


def read_messages(pipe: IO[bytes]) -> Iterator[Any]:
    """Each message, as it comes, until the other end closes."""
    while len(header := pipe.read(HEADER.size)) == HEADER.size:
        (length,) = HEADER.unpack(header)
        body = pipe.read(length)
        if len(body) < length:
            return
        yield pickle.loads(body)


def has_input(pipe: IO[bytes]) -> bool:
    """Whether more has been written to the pipe. It does not wait."""
    if sys.platform == "win32":  # where `select` takes only sockets
        import _winapi
        import msvcrt

        return bool(_winapi.PeekNamedPipe(msvcrt.get_osfhandle(pipe.fileno()))[0])
    readable, _, _ = select.select([pipe], [], [], 0)
    return bool(readable)


def take_over_pipes() -> tuple[BinaryIO, BinaryIO]:
    """This process's input and output, out of reach of any library or model that uses its own."""
    incoming = os.fdopen(os.dup(_STDIN), "rb")
    outgoing = os.fdopen(os.dup(_STDOUT), "wb")
    nothing = os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, _STDIN)
    os.close(nothing)
    os.dup2(_STDERR, _STDOUT)
    sys.stdout = sys.stderr
    return incoming, outgoing


@dataclass(frozen=True)
class Failure:
    """What a request gets in place of its reply.

    "refused" is bad input, with a message for the user. "crashed" is a bug, with its traceback.
    "lost" means that the worker process has ended, and "interrupted" that it was sent INTERRUPT.
    """

    kind: Literal["refused", "crashed", "lost", "interrupted"]
    message: str
