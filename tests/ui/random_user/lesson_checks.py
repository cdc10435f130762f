"""What must hold of a lesson after every action: its locks, its texts and each step's work."""

import json
from collections import Counter
from contextlib import contextmanager
from dataclasses import replace

from explorer.core.formatting import NO_NUMBER
from explorer.document.asks import ChoiceAsk, response_text
from explorer.document.captions import cases_of, quoted_keys
from explorer.document.document import Attempt
from explorer.document.step_texts import texts_of
from explorer.files import scenes
from explorer.lessons import is_built_in

_SECRET_KEYS = {"answer", "why", "notes", "reveal"}


class LessonChecks:
    def __init__(self, driver):
        self.window = driver.window
        self.session = driver.session
        self.counted = Counter()  # what was really done and checked, by kind
        self._history = None
        self._locks_were_lifted = False

    def check_window(self, reopened):
        if self.session.document.lesson:
            self._check_texts()
            self._check_quoted_keys()
            self._check_reopening(reopened)
        self._check_locks()

    @contextmanager
    def keeping_work(self, kind):
        """Whatever the block does within the lesson, no step may lose its work or its answer."""
        before = self.session.document
        yield
        after = self.session.document
        if before.lesson is None or before.lesson_title != after.lesson_title:
            return
        after_attempts = after.all_attempts()
        for index, attempt in before.all_attempts().items():
            step = before.lesson.steps[index]
            now = after_attempts.get(index, Attempt())
            assert now.response == attempt.response
            assert _is_kept(attempt.scene, now.scene or step.scene), index
            assert _is_kept(attempt.answer_scene, now.answer_scene or step.scenes[-1]), index
            self.counted[f"work kept in {kind}"] += 1

    def check_hand_out(self, lesson, data):
        file = json.loads(data)["lesson"]
        assert "attempts" not in file
        for entry in file["steps"]:
            assert _SECRET_KEYS.isdisjoint(entry)
            ask = entry.get("ask", {})
            assert ask.keys() <= {"kind", "options"}
            assert all(option.keys() == {"text"} for option in ask.get("options", ()))
        public = Counter(text for step in lesson.steps for text in step.all_texts)
        secrets = Counter(text for step in lesson.steps for text in _secret_texts(step))
        handed_out = {text for step in scenes.decode(data).lesson.steps for text in step.all_texts}
        assert not handed_out & (secrets.keys() - (public - secrets).keys())
        self.counted["hand-out"] += 1

    def check_marks(self, returned, questions, row):
        """The teacher reads what the student gave."""
        assert row.marks, row.message
        assert row.name.split() == returned.student.split()
        for question, mark in zip(questions, row.marks, strict=True):
            response = returned.attempt_at(question.step_index).response
            ask = returned.lesson.steps[question.step_index].ask
            if not question.is_challenge:
                assert mark.answer == ("" if response is None else response_text(ask, response))
        self.counted["marking"] += 1

    def _check_texts(self):
        session = self.session
        texts = texts_of(session.step, session.scene, session.report, session.theme.digits)
        assert session.texts == texts, f"\nShown: {session.texts}\nFinal: {texts}"
        shown = [texts.caption, texts.question, texts.answer if session.revealed else ""]
        words = self.window.lesson_bar.words.text
        assert words == " ".join(text for text in shown if text), (words, shown)
        self.counted["texts"] += 1

    def _check_quoted_keys(self):
        """The course shows no {key}, and no dash for one unless the user has gone off script."""
        session = self.session
        if not is_built_in(session.document.lesson):
            return
        step = session.step
        texts = session.texts
        is_on_script = session.scene == step.scene
        for name in ("caption", "question", "answer")[: 3 if session.revealed else 2]:
            passage = getattr(step, name)
            shown = getattr(texts, name)
            assert not quoted_keys(shown), shown
            if is_on_script or not isinstance(passage, str):
                own_dashes = max(case.text.count(NO_NUMBER) for case in cases_of(passage))
                assert shown.count(NO_NUMBER) <= own_dashes, shown
                self.counted["quoted keys"] += 1

    def _check_reopening(self, reopened):
        document = self.session.document
        for own, other in zip(document.lesson.steps, reopened.lesson.steps, strict=True):
            assert _without_views(own) == _without_views(other)
        for name in ("lesson_title", "step_index", "reveals", "student", "handed_out"):
            assert getattr(reopened, name) == getattr(document, name), name
        assert _work_by_step(reopened) == _work_by_step(document)
        if document.response is not None:
            self.counted[type(document.step.ask).__name__] += 1

    def _check_locks(self):
        """An author may break a lock, and Undo can bring that back for as long as it remembers."""
        session = self.session
        document = session.document
        written = document.step_on_show.scene
        is_kept = _keeps(document.step.lock, written, document.scene)
        if session.history is not self._history:
            self._history = session.history
            self._locks_were_lifted = not is_kept or bool(document.attempts)
        self._locks_were_lifted |= session.authoring and not document.handed_out
        if document.step.lock and not self._locks_were_lifted:
            assert is_kept, document.step.lock
            self.counted["lock"] += 1


def _keeps(lock, written, scene):
    if lock.points and scene.points != written.points:
        return False
    if lock.lab and scene.lab_name != written.lab_name:
        return False
    values = scene.labs[written.lab_name].values
    names = set(lock.setting_names(written)) - written.tied.keys()
    return all(values[name] == written.lab.values[name] for name in names)


def _is_kept(old, new):
    return old is None or new.has_work_of(old)


def _secret_texts(step):
    passages = [step.answer, step.why, step.notes]
    if isinstance(step.ask, ChoiceAsk):
        passages += [option.feedback for option in step.ask.options]
    return [case.text for passage in passages for case in cases_of(passage) if case.text]


def _without_views(step):
    reveal = step.reveal and replace(step.reveal, scene=step.reveal.scene.work)
    return replace(step, scene=(step.scene.lab_name, step.scene.work), reveal=reveal)


def _work_by_step(document):
    return {
        index: (attempt.response, [scene.work for scene in attempt.scenes])
        for index, attempt in document.attempts.items()
    }
