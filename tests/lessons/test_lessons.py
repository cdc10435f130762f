"""What holds for every built-in lesson. Each chapter's own claims are tested beside this."""

import re
from dataclasses import replace

import pytest

from explorer.document.captions import EXAMPLE_CHANGED, cases_of, formulas_in, quoted_keys
from explorer.document.step_texts import facts_of, quotes_of, texts_of
from explorer.files import scenes
from explorer.lessons import course
from explorer.worker.engine import Engine
from explorer.worker.typeset import typeset_if_valid
from tests.lessons.variations import with_a_point_moved, with_each_control
from tests.released_lessons import NAMES

every_lesson = pytest.mark.parametrize("name", course())
UNTRUE_IN_A_THEME_OR_IN_PRINT = re.compile(r"hover over|\b(dark|black|white)\b", re.IGNORECASE)


def stages(name):
    """Each step before its answer and, if that changes anything, after."""
    for number, step in enumerate(course()[name].load().lesson.steps, 1):
        yield f"step {number}", step, not step.reveal
        if step.reveal:
            yield f"step {number}, answered", step.answered(), True


def report_of(engine, scene):
    """On a small canvas, which is quick to shade."""
    context = replace(scene.draw_context(), pixels=(80, 60))
    return engine.report(scene, context)[0]


def faults(step, scene, report, *, answered, may_change=False):
    texts = texts_of(step, scene, report)
    shown = [texts.caption, texts.question, texts.answer if answered else ""]
    if EXAMPLE_CHANGED in shown and not may_change:
        yield "no case holds"
    if any(re.search(r"(?<![\w)])–(?![\w(])", text) for text in shown):
        yield "a quoted number is missing"


def test_released_lessons_keep_their_names():
    assert set(NAMES) <= set(course())


def test_each_chapter_ends_in_questions_and_a_challenge():
    entries = list(course().values())
    assert len({entry.title for entry in entries}) == len(entries)
    for entry in {entry.chapter: entry for entry in entries}.values():
        steps = entry.load().lesson.steps
        assert sum(bool(step.question and step.answer) for step in steps) >= 3, entry.name
        assert steps[-1].challenge, entry.name


@every_lesson
def test_a_lesson_survives_saving(name):
    steps = course()[name].load().lesson.steps
    again = scenes.decode(scenes.encode(course()[name].load())).lesson.steps
    for step, saved in zip(steps, again, strict=True):
        for scene, saved_scene in zip(step.scenes, saved.scenes, strict=True):
            assert scene.work == saved_scene.work
            assert scene.draw_context() == saved_scene.draw_context()
        assert replace(step.answered(), scene=None, reveal=None) == replace(
            saved.answered(), scene=None, reveal=None
        )


@every_lesson
def test_a_step_has_words_that_hold_and_keys_that_exist(name):
    engine = Engine()
    for place, step, answered in stages(name):
        scene = step.scene
        report = engine.report(scene, scene.draw_context())[0]
        assert set(step.controls) <= {*scene.lab.settings(), *scene.lab.layers}, place
        assert not report.tied_values, place
        assert not list(faults(step, scene, report, answered=answered)), place
        assert not UNTRUE_IN_A_THEME_OR_IN_PRINT.search(" ".join(step.all_texts)), place
        for latex in [*formulas_in(step.all_texts), *(step.formula or ())]:
            assert typeset_if_valid(latex), place
        if not answered:
            continue
        assert set(step.readouts or ()) <= {readout.key for readout in report.readouts}, place
        quoted = [key for text in (*step.derivation, step.notes) for key in quoted_keys(text)]
        assert set(quoted) <= set(quotes_of(scene, report)), place
        cases = [case for each in (step.caption, step.answer) for case in cases_of(each)]
        conditions = [*step.challenge, *(each for case in cases for each in case.when)]
        keys = {key for condition in conditions for key in condition.keys}
        assert keys <= set(facts_of(step, scene, report)), place


@every_lesson
def test_a_step_has_words_for_all_that_its_controls_can_do(name):
    engine = Engine()
    found = []
    for place, step, answered in stages(name):
        for change, scene in with_each_control(step, report_of(engine, step.scene)):
            problems = faults(step, scene, report_of(engine, scene), answered=answered)
            found += [f"{place}, {change}: {problem}" for problem in problems]
        for change, scene in with_a_point_moved(step):
            report = report_of(engine, scene)
            problems = faults(step, scene, report, answered=answered, may_change=True)
            found += [f"{place}, {change}: {problem}" for problem in problems]
    assert not found, "\n".join(found)
