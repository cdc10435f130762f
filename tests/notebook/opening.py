"""What `show` would open, without the window."""

from unittest import mock

import numpy as np

import explorer
from explorer.samples import generate

_MOONS = generate("moons", 60, 0.9)
X = _MOONS.xy
SIGNS = np.where(_MOONS.classes == 1, 1, -1)


def opening_of(*arguments, **keywords):
    with mock.patch("explorer.notebook.WindowHandle") as handle:
        explorer.show(*arguments, **keywords)
    return handle.call_args.args[0]


def scene_of(*arguments, **keywords):
    return opening_of(*arguments, **keywords).scene
