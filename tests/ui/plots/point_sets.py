"""Small sets of points for the tests of plots."""

from explorer.core.points import Points

TWO = Points.of([(1, 2), (2, 3)])
SIX = Points.of([(2, 2), (3, 3), (2, 4), (0, 0), (-1, 0), (0, -2)], [1, 1, 1, 0, 0, 0])
THREE = Points.of([(1, 0), (0, 1), (1, 1)], values=[1, 2, 6])
