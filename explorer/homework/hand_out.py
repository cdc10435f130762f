"""A student's copy of a lesson. It is built up from what a student may see, and nothing else."""

from dataclasses import replace

from explorer.core.errors import InputError
from explorer.core.settings import Choice
from explorer.document.asks import Ask, ChoiceAsk, Option, TextAsk
from explorer.document.captions import Passage, cases_of, chosen_text
from explorer.document.conditions import DEFAULT_TOLERANCE, Condition
from explorer.document.document import Document
from explorer.document.lesson import Lesson, Step
from explorer.document.step_texts import GENERAL_FACTS, facts_of
from explorer.files import scenes
from explorer.homework.judging import RightValues, fitted, right_values


def student_copy(lesson: Lesson) -> Document:
    """Raises InputError if the lesson could not be marked, since now is the time to mend it."""
    answer_key(lesson)
    steps = tuple(_student_step(step) for step in lesson.steps)
    return Document(steps[0].scene, Lesson(lesson.title, steps, handed_out=True))


def student_file(lesson: Lesson) -> bytes:
    return scenes.encode(student_copy(lesson))


def answer_key(lesson: Lesson) -> list[RightValues]:
    """The right values of each step."""
    if lesson.handed_out:
        raise InputError("This is a student's copy, which holds no answers. Use your own copy.")
    key = []
    for number, step in enumerate(lesson.steps, start=1):
        try:
            key.append(right_values(step))
        except InputError as error:
            raise InputError(f"Step {number}: {error}") from None
    return key


def homework_ask(step: Step) -> Ask | None:
    """In homework, a question with no other way to answer it takes a text."""
    if step.ask is None and step.question and not step.has_challenge:
        return TextAsk()
    return step.ask


def _student_step(step: Step) -> Step:
    ask = homework_ask(step)
    holds_secrets = step.has_answer or step.has_challenge or ask is not None
    hides_challenge = _gives_away(step.challenge, step)
    shown = Step(
        step.scene,
        caption=step.caption,
        question=step.question,
        controls=step.controls,
        readouts=step.readouts,
        formula=step.formula,
        play=step.play,
        lock=step.lock,
        ask=_without_answer(ask) if ask else None,
        challenge=() if hides_challenge else step.challenge,
        hidden_challenge=hides_challenge,
    )
    if not holds_secrets:
        return replace(shown, derivation=step.derivation)
    if step.has_answer:  # the lab's own numbers and formula wait for the answer, which never comes
        shown = replace(shown, readouts=step.readouts or (), formula=step.formula or ())
    caption = _opening_text(step.caption, step)
    return replace(shown, caption=caption, question=_opening_text(step.question, step))


def _without_answer(ask: Ask) -> Ask:
    if isinstance(ask, ChoiceAsk):
        return ChoiceAsk(tuple(Option(option.text) for option in ask.options))
    return type(ask)()


def _gives_away(challenge: tuple[Condition, ...], step: Step) -> bool:
    """A bound on a readout is a goal. A value, a range or a bound on a setting is an answer."""
    goals = [each for each in challenge if each.key not in GENERAL_FACTS]
    numeric = [each for each in goals if not isinstance(each.value, str | bool)]
    bounded = [each.key for each in numeric]
    settings = step.scene.lab.settings()
    named = [(settings.get(each.keys[0]), each in numeric) for each in goals]
    # A number can share its name with a choice, as the loss does with its convention.
    names_setting = any(
        setting and not (is_numeric and isinstance(setting, Choice))
        for setting, is_numeric in named
    )
    names_value = any(each.compare == "=" or each.within != DEFAULT_TOLERANCE for each in numeric)
    return names_setting or names_value or len(set(bounded)) < len(bounded)


def _opening_text(passage: Passage, step: Step) -> str:
    """The case that holds as the step opens. The others, and their conditions, are feedback."""
    if isinstance(passage, str):
        return passage
    keys = [key for case in cases_of(passage) for each in case.when for key in each.keys]
    text = chosen_text(passage, facts_of(step, *fitted(step.scene, keys)))
    return text or ""
