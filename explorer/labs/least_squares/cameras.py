"""Where to stand so as to see the picture in Rⁿ well. Places are azimuth and elevation."""

import numpy as np

from explorer.maths.numerics.arrays import Floats
from explorer.maths.projection import Picture

_PLACES = np.array([(around, up) for up in (22, 12, 34) for around in range(-180, 180, 5)], float)
_AROUND, _UP = np.radians(_PLACES).T
_EYES = np.column_stack([np.cos(_UP) * np.cos(_AROUND), np.cos(_UP) * np.sin(_AROUND), np.sin(_UP)])


def cameras(picture: Picture, normal: Floats | None) -> dict[str, tuple[float, float]]:
    """From above looks along the plane's normal, and edge-on along a level line within it."""
    start = _clearest(picture, normal)
    if normal is None:
        rise = picture.target - picture.foot
        normal = _unit(rise) if rise.any() else np.array([0.0, 0.0, 1.0])
    normal = normal * (-1 if normal[2] < 0 else 1)
    tilt = float(np.degrees(np.arcsin(min(normal[2], 1.0))))
    if tilt > 89.9:
        side = _azimuth(picture.foot) - 90
        return {"start": start, "edge-on": (side, 0.0), "above": (side, 90.0)}
    facing = _azimuth(normal)
    side = min(facing + 90, facing - 90, key=lambda around: -np.cos(np.radians(around - start[0])))
    return {"start": start, "edge-on": (side, 0.0), "above": (facing, tilt)}


def _azimuth(vector: Floats) -> float:
    return float(np.degrees(np.arctan2(vector[1], vector[0])))


def _unit(vectors: Floats) -> Floats:
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return vectors / np.where(lengths > 0, lengths, 1.0)


def _clearest(picture: Picture, normal: Floats | None) -> tuple[float, float]:
    """Each place is as good as its worst fault. Of good ones, the nearest to the usual wins."""
    arrows = [picture.target, picture.foot, *picture.features[list(picture.shown[:4])]]
    lines = _unit(np.vstack([*arrows, *np.eye(3)[: 3 * picture.literal]]))
    lines = lines[lines.any(axis=1)]
    seen = lines - (_EYES @ lines.T)[..., None] * _EYES[:, None]
    lengths = np.linalg.norm(seen, axis=-1)
    # An angle should keep its size on the screen, though past 30° any size is clear.
    true = np.arccos((lines @ lines.T).clip(-1, 1)).clip(0, np.pi / 6) + 1e-3
    apart = np.arccos((_unit(seen) @ _unit(seen).transpose(0, 2, 1)).clip(-1, 1)) + 1e-3
    merits = [
        lengths.min(axis=1, initial=1.0) / 0.75,
        (apart / true).min(axis=(1, 2), initial=1.0),
        1.6 - 2 * np.abs(_EYES @ _unit(picture.foot)),  # or the right angle would look flat
    ]
    if normal is not None:
        # The plane should look open, and y should stand out of it, on the near side.
        rise = _unit(picture.target) @ normal
        facing = _EYES @ normal * np.sign(rise) if abs(rise) > 1e-9 else np.abs(_EYES @ normal)
        merits += [np.abs(facing) / 0.35, 2.2 - 2.4 * np.abs(facing), np.where(facing > 0, 1, 0.6)]
    usual = np.abs(_PLACES - (20 if picture.literal else -50, 22)).sum(axis=1) / 180
    score = np.min(merits, axis=0).clip(max=0.85) - 0.1 * usual
    around, up = _PLACES[score.argmax()].tolist()
    return around, up
