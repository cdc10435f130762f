"""The special marks and the volume of 3-D figures that stand in a box."""

from dataclasses import dataclass

from explorer.core.figures import Curve, HeightField, Volume
from explorer.maths.numerics.arrays import Floats


@dataclass(frozen=True, eq=False, kw_only=True)
class Sheet(HeightField):
    """A surface over a convex part of the floor, which a plane of any tilt may cut.

    It ends where it leaves its box. With a plane, `shades` run over that plane's values from −1 to
    1, and not over the heights.
    """

    outline: Floats  # (k, 3): each row (a, b, c) keeps the part where a·x + b·y ≤ c
    plane: Floats | None = None  # (a, b, c, d): a·x + b·y + c·z + d is 0 on the figure's Polygons


@dataclass(frozen=True, eq=False, kw_only=True)
class Stems(Curve):
    """Lines from the floor up to a translucent surface. They always count as behind it."""


@dataclass(frozen=True, eq=False, kw_only=True)
class BoxVolume(Volume):
    """A box whose axes have units of their own, so that it may be stretched to fill its view."""

    # In radii.
    half_diagonal: float  # of the floor
    half_height: float
