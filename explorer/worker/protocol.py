"""How messages travel between the window and its worker, over pipes that only they hold."""

import pickle
import struct
from dataclasses import dataclass
from typing import Literal

HEADER = struct.Struct("<Q")  # each message starts with its length in bytes


def encode_message(message: object) -> bytes:
    body = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    return HEADER.pack(len(body)) + body


@dataclass(frozen=True)
class Failure:
    """What a request gets in place of its reply.

    "refused" is bad input, with a message for the user. "crashed" is a bug, with its traceback.
    "lost" means that the worker process has ended.
    """

    kind: Literal["refused", "crashed", "lost"]
    message: str
