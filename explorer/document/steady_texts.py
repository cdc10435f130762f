"""A step's texts while its numbers are still on their way. Nothing is said on a guess."""

from collections.abc import Collection
from dataclasses import replace

from explorer.core.report import Report
from explorer.document.captions import Passage, cases_of, quoted_keys
from explorer.document.conditions import Facts, all_hold, fact
from explorer.document.lesson import Step
from explorer.document.scene import Scene
from explorer.document.step_texts import StepTexts, facts_of, quotes_of, texts_of

_NEED_A_FIT = ("status", "playhead")  # of the facts that every lab has


def texts_so_far(
    step: Step, scene: Scene, report: Report | None, shown: StepTexts, digits: int
) -> StepTexts:
    """A passage that needs a number which is missing, or provisional, keeps its `shown` text."""
    facts = _final_facts(step, scene, report)
    report = report or Report()
    quotes = quotes_of(scene, report, digits)

    def is_known(passage: Passage) -> bool:
        return _is_decided(passage, facts, quotes)

    def known(passage: Passage, old_text: str) -> Passage:
        return passage if is_known(passage) else old_text

    if shown.example_changed and not (is_known(step.caption) and is_known(step.question)):
        return shown
    waits_for_caption = not is_known(step.caption) and not shown.caption
    old_lines = (*shown.derivation, *[""] * len(step.derivation))
    step = replace(
        step,
        caption=known(step.caption, shown.caption),
        question="" if waits_for_caption else known(step.question, shown.question),
        answer=known(step.answer, shown.answer),
        why=known(step.why, shown.why),
        notes=step.notes if is_known(step.notes) else shown.notes,
        derivation=tuple(
            line if is_known(line) else old_line
            for line, old_line in zip(step.derivation, old_lines, strict=False)
        ),
    )
    return texts_of(step, scene, report, digits)


def _final_facts(step: Step, scene: Scene, report: Report | None) -> Facts:
    """Without a finished fit, only what the scene itself says."""
    if report and report.progress == 1:
        return facts_of(step, scene, report)
    unknown = {*_NEED_A_FIT, *scene.ties.get(scene.lab_name, ())}
    facts = facts_of(step, scene, Report())
    return {key: value for key, value in facts.items() if key not in unknown}


def _is_decided(passage: Passage, facts: Facts, quotes: Collection[str]) -> bool:
    """Whether no further number could change its choice of case, or fill a gap in the text."""
    for case in cases_of(passage):
        testable = [
            condition
            for condition in case.when
            if all(fact(facts, key) is not None for key in condition.keys)
        ]
        if all_hold(testable, facts):
            is_complete = all(key in quotes for key in quoted_keys(case.text))
            return is_complete and len(testable) == len(case.when)
    return True
