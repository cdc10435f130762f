"""Recognising the problem that a paused fit belongs to, without keeping its points."""

import hashlib

import numpy as np

from explorer.maths.numerics.arrays import Floats


def fingerprint(inputs: Floats, signs: Floats, *settings: object) -> bytes:
    """A hash that changes whenever a point, its sign or a setting does."""
    digest = hashlib.sha256(repr(settings).encode())
    digest.update(np.ascontiguousarray(inputs).data)
    digest.update(np.ascontiguousarray(signs).data)
    return digest.digest()
