"""Whether an answer is right and a challenge is met. The window and marking both ask here."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from explorer.core import formatting
from explorer.core.errors import InputError
from explorer.core.report import Report
from explorer.document.asks import (
    Ask,
    ChoiceAsk,
    Expected,
    PositionAsk,
    Response,
    expected_values,
)
from explorer.document.conditions import fact
from explorer.document.lesson import Step
from explorer.document.locks import in_lab_of
from explorer.document.scene import Scene
from explorer.document.step_texts import facts_of, is_solved
from explorer.worker.engine import Engine
from explorer.worker.requests import Request, WorkerState

_TYPED_ROUNDING = 1e-12  # relative: 1.65 is within 0.05 of 1.6, though not in binary
_FIT_ROUNDING = 1e-6  # relative, for a value that a solver found
_FIT_ZERO = 1e-9


@dataclass(frozen=True)
class RightValue:
    value: float
    within: float
    is_percent: bool = False  # a share that the window shows as a percentage

    def text(self, digits: int) -> str:
        """With more digits if the shorter number would not itself be right."""
        if self.is_percent:
            return formatting.percent(self.value)
        if self.admits(formatting.rounded(self.value, digits - 1)):
            return formatting.number(self.value, digits)
        return formatting.number_within(self.value, self.within)

    def admits(self, number: float) -> bool:
        readings = (number, number / 100) if self.is_percent else (number,)
        slack = _TYPED_ROUNDING * (abs(self.value) + self.within)
        return any(abs(reading - self.value) <= self.within + slack for reading in readings)


RightValues = tuple[RightValue | None, ...]  # one for each number in a response


@dataclass(frozen=True)
class RightValuesRequest(Request[RightValues]):
    step: Step

    def run(self, state: WorkerState) -> RightValues:
        return right_values(self.step)


def readout_keys(ask: Ask | None) -> list[str]:
    """Those of its right values that take a fit to find."""
    values = (expected.value for expected in expected_values(ask) if expected)
    return [value for value in values if isinstance(value, str)]


def right_values(step: Step) -> RightValues:
    """Raises InputError if one names a readout that the step does not have."""
    scene = _final_scene(step)
    report = Report()
    if keys := readout_keys(step.ask):
        scene, report = fitted(scene, keys)
    return tuple(
        _right_value(expected, step, scene, report) if expected else None
        for expected in expected_values(step.ask)
    )


def is_right(ask: Ask | None, response: Response, values: RightValues) -> bool:
    """For a response that the question accepts, where that has a right answer."""
    if isinstance(ask, ChoiceAsk):
        return isinstance(response, int) and ask.options[response].right
    numbers = response if isinstance(response, tuple) else (float(response),)
    pairs = zip(values, numbers, strict=True)
    return all(value.admits(number) for value, number in pairs if value)


def allowed_scene(step: Step, scene: Scene) -> Scene:
    """A student's scene in the step's lab, with all that the step locks as it was written."""
    return step.lock.applied(step.scene, in_lab_of(step.scene, scene))


def meets_challenge(step: Step, scene: Scene) -> bool:
    """Where the student left the playhead, or where the step's run ends: it may be rewound."""
    keys = [key for condition in step.challenge for key in condition.keys]
    scene = allowed_scene(step, scene)
    scene = scene.with_panels(*step.scene.panels, *scene.panels)
    for layer in step.scene.layers:  # a number can vanish with its layer or its view
        scene = scene.with_layer(layer, on=True)
    playheads = {scene.view.playhead}
    if step.is_tried_in(scene):
        playheads.add(step.stops[-1] if step.stops else step.scene.view.playhead or None)
    scenes = (scene.with_view(playhead=playhead) for playhead in playheads)
    return any(is_solved(step, *fitted(each, keys)) for each in scenes)


def fitted(scene: Scene, keys: Sequence[str]) -> tuple[Scene, Report]:
    """The scene with its tied values, and its final report.

    Its views can take long to fill in, so they are drawn only if a key is missing without them.
    """
    scene = replace(scene, ghosts=()).with_comparison(None)
    engine = Engine()
    for shown in (scene.with_panels(), scene):
        unfinished = True
        while unfinished:
            report, unfinished = engine.report(shown, shown.draw_context())
        facts = facts_of(Step(scene), scene, report)
        if all(key.partition("[")[0] in facts for key in keys):
            break
    return scene.with_tied_values(report.tied_values), report


def _final_scene(step: Step) -> Scene:
    """As written, with the answer shown and the clicker's walk done."""
    answered = step.answered()
    scene = answered.scene
    if answered.stops:
        scene = scene.with_view(playhead=answered.stops[-1])
    elif step.stops and scene.view.playhead == step.scene.view.playhead:
        scene = scene.with_view(playhead=step.stops[-1])
    match step.ask:
        case PositionAsk(
            Expected(float() | int() as x), Expected("probe")
        ):  # the fit's height at x
            scene = scene.with_view(probe=(x, scene.draw_context().probe[1]))
    return scene


def _right_value(expected: Expected, step: Step, scene: Scene, report: Report) -> RightValue:
    key = expected.value
    if not isinstance(key, str):
        return RightValue(key, expected.within)
    value = fact(facts_of(step, scene, report), key)
    if not isinstance(value, int | float) or not math.isfinite(value):
        raise InputError(f"The right answer is “{key}”, but the step has no such number.")
    within = expected.within + _FIT_ROUNDING * abs(value) + _FIT_ZERO
    is_percent = any(each.key == key and each.text.endswith("%") for each in report.readouts)
    return RightValue(float(value), within, is_percent)
