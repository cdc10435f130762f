import pytest


@pytest.fixture(autouse=True)
def fonts(qapp):
    """The application loads the fonts that text is measured in."""
