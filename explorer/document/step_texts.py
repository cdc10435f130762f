"""What a lesson's step says about the scene on show, with its live numbers."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from explorer.core import formatting
from explorer.core.points import Points
from explorer.core.report import Report
from explorer.core.view import step_at
from explorer.document.captions import EXAMPLE_CHANGED, Passage, chosen_text, filled, quotable
from explorer.document.conditions import Facts, all_hold
from explorer.document.lesson import Step
from explorer.document.scene import Scene

# What a condition can name, besides the lab's settings and readouts.
GENERAL_FACTS = {
    "status": "How the fit went, such as ok or diverged",
    "playhead": "The step of the run that is on show",
    "same_points": "Whether the points are the step's own",
    "same_settings": "Whether the settings that the step offers no control for are its own",
    "as_written": "Whether the points and all the settings are the step's own",
    "points_added": "For a challenge: how many points are not the step's own, moved ones included",
    "points_removed": "For a challenge: how many of the step's points are gone, or have moved",
}
_POINT_COUNTS = ("points_added", "points_removed")  # too slow to count for every caption


@dataclass(frozen=True)
class StepTexts:
    """Each may hold formulas between dollar signs. The answer is there even while it is hidden."""

    caption: str = ""
    question: str = ""
    answer: str = ""
    why: str = ""
    derivation: tuple[str, ...] = ()
    notes: str = ""
    example_changed: bool = False  # no case of the caption or the question holds


def facts_of(step: Step, scene: Scene, report: Report) -> Facts:
    """A readout comes before a setting of the same name, since it knows what "auto" stands for."""
    written = step.scene
    own_values = written.labs[scene.lab_name].values
    tied = scene.ties.get(scene.lab_name, {})
    values = scene.lab.values
    changed = {name for name in values if values[name] != own_values[name] and name not in tied}
    same_points = scene.points == written.points
    facts: dict[str, Any] = dict(values)
    facts |= {readout.key: readout.value for readout in report.readouts}
    return facts | {
        "status": report.status,
        "playhead": step_at(scene.view.playhead, report.steps),
        "same_points": same_points,
        "same_settings": changed <= set(step.controls or ()),
        "as_written": same_points and not changed,
    }


def quotes_of(scene: Scene, report: Report, digits: int = formatting.DIGITS) -> dict[str, str]:
    """What each {key} stands for: a readout, an entry of one, or a numeric setting."""
    quotes = {
        name: formatting.number(value, digits)
        for name, value in scene.lab.values.items()
        if isinstance(value, int | float)
    }
    for readout in report.with_digits(digits).readouts:
        quotes[readout.key] = readout.text
        entries = readout.value if isinstance(readout.value, list) else ()
        for index, entry in enumerate(entries):
            if isinstance(entry, int | float):
                quotes[f"{readout.key}[{index}]"] = formatting.number(entry, digits)
    return quotes


def texts_of(
    step: Step, scene: Scene, report: Report, digits: int = formatting.DIGITS
) -> StepTexts:
    facts = facts_of(step, scene, report)
    quotes = quotes_of(scene, report, digits)

    def choose(passage: Passage) -> str | None:
        return chosen_text(quotable(passage, quotes), facts)

    def text(passage: Passage, otherwise: str = "") -> str:
        chosen = choose(passage)
        return otherwise if chosen is None else filled(chosen, quotes)

    if choose(step.caption) is None or choose(step.question) is None:
        return StepTexts(EXAMPLE_CHANGED, notes=text(step.notes), example_changed=True)
    return StepTexts(
        caption=text(step.caption),
        question=text(step.question),
        answer=text(step.answer, otherwise=EXAMPLE_CHANGED),
        why=text(step.why),
        derivation=tuple(text(line) for line in step.derivation),
        notes=text(step.notes),
    )


def is_solved(step: Step, scene: Scene, report: Report) -> bool:
    """Whether the step has a challenge, and a finished fit meets it with the lock kept."""
    if not step.challenge or report.progress < 1:
        return False
    allowed = step.lock.applied(step.scene, scene)
    if allowed.lab_name != scene.lab_name or not scene.has_work_of(allowed):
        return False
    facts = dict(facts_of(step, scene, report))
    if any(key in _POINT_COUNTS for condition in step.challenge for key in condition.keys):
        own = _counted_rows(step.scene.points)
        now = _counted_rows(scene.points)
        facts |= {"points_added": (now - own).total(), "points_removed": (own - now).total()}
    return all_hold(step.challenge, facts)


def _counted_rows(points: Points) -> Counter[tuple[float, ...]]:
    columns = [*points.xy.T, points.classes, points.values, points.test]
    return Counter(zip(*(column.tolist() for column in columns), strict=True))
