"""Cameras for the picture in Rⁿ. A camera is an azimuth and an elevation, in degrees."""

import numpy as np

from explorer.labs.least_squares.panels.rn_frame import MAX_FEATURE_ARROWS, Frame
from explorer.maths.numerics.arrays import Floats
from explorer.maths.projection import ProjectionPicture

Camera = tuple[float, float]

# Over a level floor, ŷ points along the first axis: to the right, and a little towards the eye.
_PLANE_CAMERAS = {"start": (-78.0, 21.0), "edge-on": (-90.0, 0.0), "above": (-90.0, 90.0)}
_LOWEST_ELEVATION = 15.0  # below this, angles on the floor are hard to see
_CLEARANCE = 0.8  # the floor's far edge shows at this share of y's height, so y stands out of it
_LINE_CAMERAS = _PLANE_CAMERAS | {"start": (-90.0, 0.0)}  # this picture is flat, so face it

# On the points' own axes, the first camera is the best of these candidates.
_CANDIDATES = np.array(
    [(azimuth, elevation) for elevation in (22, 12, 34) for azimuth in range(-180, 180, 5)], float
)
_AZIMUTHS, _ELEVATIONS = np.radians(_CANDIDATES).T
_TO_CAMERA = np.column_stack(  # one unit vector per candidate
    [
        np.cos(_ELEVATIONS) * np.cos(_AZIMUTHS),
        np.cos(_ELEVATIONS) * np.sin(_AZIMUTHS),
        np.sin(_ELEVATIONS),
    ]
)

# A candidate gets several scores, each of which is about 1 for a clear view, and the worst counts.
_GOOD_ENOUGH = 0.85  # above this, nearness to the usual camera decides
_USUAL_CAMERA = (20, 22)
_COST_OF_HALF_TURN = 0.1  # away from the usual camera
_CLEAR_LENGTH = 0.75  # the share of its length that an arrow should keep on the screen
_CLEAR_ANGLE = np.pi / 6  # past this, an angle is clear whatever its true size
_ANGLE_PADDING = 1e-3  # keeps the ratio of two zero angles at 1
_CLEAR_OPENING = 0.35  # the sine of the least angle at which to see the plane
_FAR_SIDE_SCORE = 0.6  # for seeing y through the plane

_IN_PLANE = 1e-9  # the sine of an angle to the plane that is only rounding
_LEVEL_ELEVATION = 89.9  # a normal this near to vertical has no azimuth to speak of


def cameras(frame: Frame, floor_corners: Floats) -> dict[str, Camera]:
    """The named cameras.

    "above" looks along the normal, and "edge-on" along a level line within the plane.
    """
    picture = frame.picture
    normal = frame.normal
    if not picture.literal and normal is None:
        return _LINE_CAMERAS
    if not picture.literal:
        return _PLANE_CAMERAS | {"start": _camera_over_floor(frame.target, floor_corners)}
    start = _clearest_camera(picture, normal)
    if normal is None:
        residual = picture.target - picture.foot
        normal = _unit(residual) if residual.any() else np.array([0.0, 0.0, 1.0])
    if normal[2] < 0:
        normal = -normal
    elevation = float(np.degrees(np.arcsin(min(normal[2], 1.0))))
    if elevation > _LEVEL_ELEVATION:
        side = _azimuth(picture.foot) - 90
        return {"start": start, "edge-on": (side, 0.0), "above": (side, 90.0)}
    azimuth = _azimuth(normal)
    sides = [azimuth + 90, azimuth - 90]
    nearer_side = max(sides, key=lambda side: np.cos(np.radians(side - start[0])))
    return {"start": start, "edge-on": (nearer_side, 0.0), "above": (azimuth, elevation)}


def screen_axes(camera: Camera) -> Floats:
    """As rows, the unit vectors that point to the right of the screen, and up it."""
    azimuth, elevation = np.radians(camera)
    right = [-np.sin(azimuth), np.cos(azimuth), 0]
    level_towards_eye = np.array([np.cos(azimuth), np.sin(azimuth)])
    return np.array([right, [*(-np.sin(elevation) * level_towards_eye), np.cos(elevation)]])


def half_width(offsets: Floats, camera: Camera) -> float:
    """How far to the left or right of the screen the (k, 3) offsets reach."""
    return float(np.abs(offsets @ screen_axes(camera)[0]).max())


def half_height(offsets: Floats, camera: Camera) -> float:
    """How far up or down the screen the (k, 3) offsets reach."""
    return float(np.abs(offsets @ screen_axes(camera)[1]).max())


def _camera_over_floor(target: Floats, floor_corners: Floats) -> Camera:
    """The usual camera, lowered if the tip of y would look painted on the floor behind it."""
    azimuth, usual_elevation = _PLANE_CAMERAS["start"]
    depth_behind = floor_corners[:, 1].max() - target[1]
    elevation = np.degrees(np.arctan2(_CLEARANCE * abs(target[2]), depth_behind))
    return azimuth, float(np.clip(elevation, _LOWEST_ELEVATION, usual_elevation))


def _clearest_camera(picture: ProjectionPicture, normal: Floats | None) -> Camera:
    scores = [*_arrow_scores(picture), _right_angle_score(picture)]
    if normal is not None:
        scores += _plane_scores(picture, normal)
    clarity = np.min(scores, axis=0).clip(max=_GOOD_ENOUGH)
    half_turns = np.abs(_CANDIDATES - _USUAL_CAMERA).sum(axis=1) / 180
    best = np.argmax(clarity - _COST_OF_HALF_TURN * half_turns)
    azimuth, elevation = _CANDIDATES[best].tolist()
    return azimuth, elevation


def _arrow_scores(picture: ProjectionPicture) -> list[Floats]:
    """On the screen, arrows and axes should keep their lengths, and the angles between them."""
    features = picture.features[list(picture.shown[:MAX_FEATURE_ARROWS])]
    vectors = [picture.target, picture.foot, *features, *np.eye(3)]
    directions = _unit(np.vstack(vectors))
    directions = directions[directions.any(axis=1)]

    depths = _TO_CAMERA @ directions.T
    on_screen = directions - depths[..., None] * _TO_CAMERA[:, None]  # (candidates, arrows, 3)
    shortest = np.linalg.norm(on_screen, axis=-1).min(axis=1, initial=1.0)
    true_angles = _angles_between(directions).clip(0, _CLEAR_ANGLE) + _ANGLE_PADDING
    screen_angles = _angles_between(_unit(on_screen)) + _ANGLE_PADDING
    narrowest = (screen_angles / true_angles).min(axis=(1, 2), initial=1.0)
    return [shortest / _CLEAR_LENGTH, narrowest]


def _right_angle_score(picture: ProjectionPicture) -> Floats:
    """Looking along ŷ would flatten its right angle with the residual."""
    along_prediction = np.abs(_TO_CAMERA @ _unit(picture.foot))
    return 1.6 - 2 * along_prediction  # 1 at a cosine of 0.3, and 0 at 0.8


def _plane_scores(picture: ProjectionPicture, normal: Floats) -> list[Floats]:
    """The plane should look open, and y should stand out of it, on the near side."""
    facing = _TO_CAMERA @ normal
    opening = np.abs(facing)
    target_height = _unit(picture.target) @ normal
    towards_target = facing * np.sign(target_height) if abs(target_height) > _IN_PLANE else opening
    not_edge_on = opening / _CLEAR_OPENING
    not_face_on = 2.2 - 2.4 * opening  # 1 at 30° to the plane, and 0 at about 66°
    near_side = np.where(towards_target > 0, 1, _FAR_SIDE_SCORE)
    return [not_edge_on, not_face_on, near_side]


def _angles_between(directions: Floats) -> Floats:
    """For unit vectors of shape (..., k, 3), the (..., k, k) angles in radians."""
    cosines = directions @ directions.swapaxes(-1, -2)
    return np.arccos(cosines.clip(-1, 1))


def _azimuth(vector: Floats) -> float:
    return float(np.degrees(np.arctan2(vector[1], vector[0])))


def _unit(vectors: Floats) -> Floats:
    """Each vector at length 1. A zero vector stays zero."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return vectors / np.where(lengths > 0, lengths, 1.0)
