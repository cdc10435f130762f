"""Where a 3-D view is seen from."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

CAMERAS = ("start", "edge-on", "above")

Angles = tuple[float, float]  # azimuth and elevation, in degrees


@dataclass(frozen=True)
class CameraPose:
    angles: str | Angles = "start"  # a name is one of CAMERAS
    zoom: float = 1.0
    # From the figure's middle to the place that the camera looks at, in the figure's radii.
    offset: tuple[float, float, float] = (0.0, 0.0, 0.0)
    # The angles for which the figure is sized, if not its own. An orbit keeps them.
    fitted: Angles | None = None

    def angles_among(self, named: Mapping[str, Angles]) -> Angles:
        return named[self.angles] if isinstance(self.angles, str) else self.angles

    def fitted_among(self, named: Mapping[str, Angles]) -> Angles:
        return self.fitted or self.angles_among(named)

    def orbited(self, named: Mapping[str, Angles], turn: float, tilt: float) -> "CameraPose":
        """Moved round and up by these degrees, at the same scale."""
        azimuth, elevation = self.angles_among(named)
        angles = (azimuth + turn) % 360, min(max(elevation + tilt, -90.0), 90.0)
        return replace(self, angles=angles, fitted=self.fitted_among(named))
