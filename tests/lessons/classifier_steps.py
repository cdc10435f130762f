"""For the chapters on margins and kernels: a built-in step, and what it shows and says."""

from dataclasses import replace

from explorer.document.step_texts import is_solved, texts_of
from explorer.lessons import course
from explorer.worker.engine import Engine


def asked(name, number):
    return course()[name].load().lesson.steps[number - 1]


def answered(name, number):
    return asked(name, number).answered()


def report_of(scene):
    return Engine().report(scene, replace(scene.draw_context(), pixels=(80, 60)))[0]


def shown(step):
    """The numbers that the step puts on the screen."""
    return {each.key: each.value for each in step.on_show(report_of(step.scene).readouts)}


def values(step, **settings):
    """All the numbers, after a change of settings."""
    report = report_of(step.scene.with_settings(settings))
    return {each.key: each.value for each in report.readouts}


def texts(step, **settings):
    scene = step.scene.with_settings(settings)
    return texts_of(step, scene, report_of(scene))


def solves(step, scene):
    return is_solved(step, scene, report_of(scene))
