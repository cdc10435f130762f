"""Dragging a slider is a gesture of the session, like dragging a point."""

from explorer.ui.session import Session
from explorer.ui.widgets.slider import Slider


def connect_slider_gesture(slider: Slider, session: Session) -> None:
    """Make each drag of the slider one gesture, which Escape or another command can end."""
    slider.sliderPressed.connect(lambda: session.begin_gesture(slider.end_drag))
    slider.sliderReleased.connect(session.end_gesture)
