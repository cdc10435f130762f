import pytest

from explorer.core.points import Points
from tests.ui.teaching.editor.author import Author


@pytest.fixture
def author(user):
    """At the first step of a new lesson: descent on two points, where w* = 1.6 and η < 0.2."""
    user.load(Points.of([(1, 2), (2, 3)]), "descent", intercept=False, loss="sum", step=0.05)
    user.keys("Ctrl+Shift+L", "Ctrl+K")
    return Author(user)
