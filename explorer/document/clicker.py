"""The places where a clicker rests in a lesson's step, forwards and backwards alike."""

import math
from dataclasses import replace
from typing import NamedTuple

from explorer.document.document import Document
from explorer.document.lesson import Lesson, Step


class Stop(NamedTuple):
    reveals: int  # how many of the things that the step holds back are on show
    playhead: int | None  # None is the end of the run


def stops_of(lesson: Lesson, index: int) -> list[Stop]:
    """In order: the step as it arrives, its walk, its derivation, its answer, the answer's walk."""
    step = lesson.steps[index]
    stops = _walk(step, 0, step.scene.view.playhead)
    playhead = stops[-1].playhead
    stops += [Stop(count, playhead) for count in range(1, step.reveal_count + 1)]
    if step.reveal:
        answered = step.answered()
        if not _carries_on(step, playhead):
            playhead = answered.scene.view.playhead
        stops[-1:] = _walk(answered, step.reveal_count, playhead)
    if _is_left_unplayed(lesson, index, stops):
        stops.append(Stop(step.reveal_count, None))
    return stops


def next_stop(document: Document, last_step: float = math.inf) -> Stop | None:
    """None at the step's end. Stops beyond the run's `last_step` show nothing new, so they go."""
    now = _steps_into_run(document.scene.view.playhead, last_step)
    for stop in _stops_in_walk(document):
        if _steps_into_run(stop.playhead, last_step) > now:
            return stop
    return next((stop for stop in _stops(document) if stop.reveals > document.reveals), None)


def previous_stop(document: Document, last_step: float = math.inf) -> Stop | None:
    """None at the step's start."""
    now = _steps_into_run(document.scene.view.playhead, last_step)
    for stop in reversed(_stops_in_walk(document)):
        if _steps_into_run(stop.playhead, last_step) < now:
            return stop
    earlier = [stop for stop in _stops(document) if stop.reveals < document.reveals]
    return earlier[-1] if earlier else None


def at_stop(document: Document, index: int, stop: Stop) -> Document:
    """The user's edits carry over. So does their playhead, in a step that never moves it."""
    assert document.lesson
    target = document.at_step(index, stop.reveals)
    playheads = {each.playhead for each in stops_of(document.lesson, index)}
    if len(playheads) > 1:
        playhead = stop.playhead
    else:
        playhead = (document if index == document.step_index else target).scene.view.playhead
    return replace(target, scene=target.scene.with_view(playhead=playhead))


def _stops(document: Document) -> list[Stop]:
    assert document.lesson
    return stops_of(document.lesson, document.step_index)


def _stops_in_walk(document: Document) -> list[Stop]:
    """Those that only the playhead tells from the place on show. One alone is no walk."""
    stops = [stop for stop in _stops(document) if stop.reveals == document.reveals]
    return stops if len(stops) > 1 and document.scene.lab.plays else []


def _steps_into_run(playhead: int | None, last_step: float) -> float:
    return last_step if playhead is None else min(playhead, last_step)


def _walk(step: Step, reveals: int, playhead: int | None) -> list[Stop]:
    """A walk that is given no start begins at step 0."""
    if not step.stops:
        return [Stop(reveals, playhead)]
    start = playhead or 0
    later = [place for place in step.stops if place > start]
    return [Stop(reveals, place) for place in (start, *later)]


def _carries_on(step: Step, playhead: int | None) -> bool:
    """Whether the answer takes the run from where the step's own walk has left it."""
    answered = step.answered()
    if answered.scene.view.playhead != step.scene.view.playhead:
        return False
    if not answered.stops:
        return True
    return answered.scene.work == step.scene.work and answered.stops[-1] > (playhead or 0)


def _is_left_unplayed(lesson: Lesson, index: int, stops: list[Stop]) -> bool:
    """Whether the step's run waits at its start, and the next step does not take it up."""
    step = lesson.steps[index]
    scene = step.answered().scene
    if not scene.lab.plays or step.has_challenge or any(stop.playhead != 0 for stop in stops):
        return False
    following = [each.scene for each in lesson.steps[index + 1 : index + 2]]
    return not any((each.lab, each.points) == (scene.lab, scene.points) for each in following)
