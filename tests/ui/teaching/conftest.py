import pytest


@pytest.fixture
def open_lesson(user):
    """Opens a lesson of the course by its name, or a file by its path."""

    def open_lesson(source):
        user.window.documents.open(source)
        user.settle()

    return open_lesson
