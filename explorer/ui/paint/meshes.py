"""What polygons need in 3-D: a depth to sort them by, and light."""

import numpy as np

from explorer.core.figures import Polygons
from explorer.maths.numerics.arrays import Floats
from explorer.ui.paint.camera import Camera

_TOWARDS_LIGHT = np.array([-0.35, -0.45, 0.82])
# The light is gentle, since a polygon's colour also shows its value.
_AMBIENT_LIGHT = 0.84
_DIRECT_LIGHT = 0.18
_DRAW_ORDER_RADII = 100  # one step of `draw_order` outweighs any real difference in depth


def nearness(mesh: Polygons, camera: Camera) -> Floats:
    """How far each polygon lies towards the eye. Seen from below, `draw_order` is reversed."""
    eye = camera.towards_eye
    order_step = np.copysign(_DRAW_ORDER_RADII * camera.volume.radius, eye[2])
    return mesh.positions.mean(axis=1) @ eye + mesh.draw_order * order_step


def brightness(mesh: Polygons) -> Floats:
    """The factor on each quadrilateral's colour, from how squarely it faces the light."""
    corners = mesh.positions
    normals = np.cross(corners[:, 2] - corners[:, 0], corners[:, 3] - corners[:, 1])
    facing = np.nan_to_num(normals @ _TOWARDS_LIGHT / np.linalg.norm(normals, axis=1))
    return _AMBIENT_LIGHT + _DIRECT_LIGHT * facing
