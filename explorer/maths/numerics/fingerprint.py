"""Recognising the problem that a paused fit belongs to, without keeping its points."""

import hashlib

import numpy as np

from explorer.maths.numerics.arrays import Floats


def fingerprint(inputs: Floats, signs: Floats, *settings: object) -> bytes:
    digest = hashlib.sha256(repr(settings).encode())
    digest.update(np.ascontiguousarray(inputs).data)
    digest.update(np.ascontiguousarray(signs).data)
    return digest.digest()
