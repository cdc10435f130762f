"""A lesson of three steps, for the tests of presenting."""

from explorer.core.points import Points
from explorer.document.document import Document
from explorer.document.lesson import Lesson, Reveal, Step
from explorer.document.scene import Scene

_LINE = Scene().with_points(Points.of([(0, 1), (1, 3), (2, 5)]))
_DOUBLED = _LINE.with_points(Points.of([(0, 2), (1, 6), (2, 10)]))
LECTURE = Lesson(
    "A short lecture",
    (
        Step(
            _LINE,
            "The slope is {weights[1]}.",
            "What if every label doubles?",
            "It becomes {weights[1]}.",
            reveal=Reveal(_DOUBLED),
            notes="Wait for hands.",
        ),
        Step(_DOUBLED, "Why?", derivation=("$w = X^+ y$", "It is linear in $y$.")),
        Step(_DOUBLED.with_settings({"degree": 2}), "The end, at degree {degree}."),
    ),
)


def start_lecture(user, lesson=LECTURE):
    user.session.load(Document(lesson.steps[0].scene, lesson))
    user.settle()
