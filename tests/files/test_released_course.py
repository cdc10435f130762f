"""The lessons of format 1 say today what release 1.0 said. It wrote course-answers.json."""

import json

import numpy as np
import pytest

from explorer.document.captions import escaped
from explorer.document.step_texts import is_solved, texts_of
from explorer.worker.engine import Engine
from tests.released_lessons import FOLDER, NAMES, released_lesson

ANSWERS = json.loads((FOLDER.parent / "course-answers.json").read_bytes())
_TOLERANCE = 1e-4  # as a share of the largest number in a readout, since solvers stop short
_ZERO = 1e-7


@pytest.mark.parametrize("name", NAMES)
def test_each_step_has_the_words_numbers_and_verdict_of_release_1(name):
    for step, recorded in zip(released_lesson(name).steps, ANSWERS[name], strict=True):
        scene = step.scene
        report, _ = Engine().report(scene, scene.draw_context())
        texts = texts_of(step, scene, report)
        assert [texts.caption, texts.question, texts.answer] == [*map(escaped, recorded["texts"])]
        assert is_solved(step, scene, report) == recorded["solved"]
        values = {readout.key: readout.value for readout in report.readouts}
        for key, value in recorded["readouts"].items():
            tolerance = _ZERO + _TOLERANCE * np.abs(value).max(initial=0)
            assert values[key] == pytest.approx(value, abs=tolerance), key
        # Release 1.0 gave a run's verdict from its first step on, and it now waits for the last.
        at_end = scene.with_view(playhead=None)
        assert Engine().report(at_end, at_end.draw_context())[0].status == recorded["status"]
