"""Giving an answer to the step's question, and what is then said about it."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from explorer.core.roles import Role
from explorer.document.asks import ChoiceAsk, PositionAsk, Response, has_right_answer
from explorer.document.captions import escaped, filled
from explorer.document.document import Document
from explorer.document.lesson import Step
from explorer.document.step_texts import quotes_of
from explorer.homework.judging import (
    RightValues,
    RightValuesRequest,
    is_right,
    readout_keys,
    right_values,
)
from explorer.ui.homework.progress_recorder import ProgressRecorder
from explorer.ui.session import Session
from explorer.ui.teaching import navigation
from explorer.ui.workers.client import WorkerClient
from explorer.worker.protocol import Failure

RIGHT = "✓ Right."
WRONG = "✗ Not quite."


class Feedback(NamedTuple):
    text: str = ""
    role: Role = "muted"


class Answering(QObject):
    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._recorder = ProgressRecorder(session)
        self._typed_into: Document | None = None  # as the last keystroke left it
        self._rooms_answer: tuple[Step | None, Response | None] = None, None
        # A readout's right value comes from the step as written, which may not be on show.
        self._client: WorkerClient | None = None
        self._step: Step | None = None  # which these values, or this problem, belong to
        self._values: RightValues | None = None
        self._problem = ""
        session.scene_settled.connect(self._follow_session)

    @property
    def is_homework(self) -> bool:
        """Answers then count as they are given, and get no feedback."""
        return self._session.document.handed_out

    @property
    def is_lecture(self) -> bool:
        """An answer is then the room's: it is not kept, and earlier ones are not shown."""
        return self._session.theme.large and not self.is_homework

    @property
    def response(self) -> Response | None:
        document = self._session.document
        if not self.is_lecture:
            return document.response
        step, response = self._rooms_answer
        return response if step is document.step and document.revealed else None

    @property
    def is_closed(self) -> bool:
        """Whether it is too late to answer, since the right one may have been seen."""
        document = self._session.document
        is_judged = self.response is not None and has_right_answer(document.step.ask)
        return is_judged or document.revealed

    @property
    def right_values(self) -> RightValues:
        """Empty until they may be shown."""
        return self._values or () if self.is_closed else ()

    def store(self, response: Response | None) -> None:
        """Keep an answer, without checking it."""
        document = self._session.document
        if self.is_lecture:
            self._rooms_answer = document.step, response
        else:
            self._edit(document.with_response(response))

    def commit(self, response: Response) -> None:
        """Keep an answer, and show all that the step holds back."""
        self.store(response)
        document = self._session.document
        if not self.is_homework and document.reveals < document.step.reveal_count:
            navigation.reveal_answer(self._session)

    def store_name(self, name: str) -> None:
        self._edit(replace(self._session.document, student=name))

    def end_typing(self) -> None:
        """What is stored next is another undo step."""
        self._typed_into = None

    def filled(self, text: str) -> str:
        session = self._session
        if "{" not in text:
            return text
        return filled(text, quotes_of(session.scene, session.report, session.theme.digits))

    def feedback(self) -> Feedback:
        document = self._session.document
        ask = document.step.ask
        response = self.response
        if not self.is_closed or not has_right_answer(ask):
            return Feedback()
        if self._values is None:
            return Feedback(escaped(self._problem) or "Checking…")
        if response is None:
            return Feedback(self._reason(None), "feature")
        if is_right(ask, response, self._values):
            return Feedback(f"{RIGHT} {self._reason(response)}", "feature")
        return Feedback(f"{WRONG} {self._reason(response)}", "residual")

    def close(self) -> None:
        if self._client:
            self._client.close()
            self._client.deleteLater()
            self._client = None

    def _reason(self, response: Response | None) -> str:
        ask = self._session.document.step.ask
        if isinstance(ask, ChoiceAsk):
            first_right = next(option for option in ask.options if option.right)
            option = ask.options[response] if isinstance(response, int) else first_right
            return self.filled(option.feedback)
        digits = self._session.theme.digits
        texts = [value.text(digits) if value else "" for value in self.right_values]
        if isinstance(ask, PositionAsk):
            texts = [f"{name} = {text}" for name, text in zip("xy", texts, strict=True) if text]
        return f"The answer is {', '.join(texts)}."

    def _edit(self, document: Document) -> None:
        """A run of keystrokes is one undo step. The course keeps its answers unasked."""
        session = self._session
        if document.work == session.document.work:
            return
        needs_saving = bool(session.origin.path) or not self._recorder.is_recording
        if needs_saving and self._typed_into is session.document:
            session.amend(document)
        else:
            session.edit_document(document, by_user=needs_saving)
        self._typed_into = session.document

    def _follow_session(self) -> None:
        document = self._session.document
        if document.lesson is None:
            self.close()
        if document.step is not self._step:
            self._find_values(document.step)
        self.changed.emit()

    def _find_values(self, step: Step) -> None:
        """Ahead of the answer, so that its feedback comes at once."""
        if self._client and self._client.busy:
            self._step = None
            self._values = None
            return
        self._step = step
        self._problem = ""
        self._values = None if readout_keys(step.ask) else right_values(step)
        if self._values is None:
            self._client = self._client or WorkerClient(self)
            on_reply = partial(self._on_reply, step)
            self._client.send(RightValuesRequest(step), on_reply, on_reply)

    def _on_reply(self, step: Step, reply: RightValues | Failure) -> None:
        if step is self._step and isinstance(reply, Failure):
            is_refusal = reply.kind == "refused"
            self._problem = reply.message if is_refusal else "The answer could not be checked."
        elif step is self._step and not isinstance(reply, Failure):
            self._values = reply
        self._follow_session()
