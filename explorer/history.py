"""Undo and redo, one step a gesture."""

from dataclasses import dataclass, replace

from explorer import limits
from explorer.lesson import Document
from explorer.limits import InputError
from explorer.points import count_held

_MOST_STEPS = 500
_MOST_POINTS = 4_000_000  # over all steps, which bounds the memory that undo holds


@dataclass(frozen=True)
class _Step:
    document: Document
    reframes: bool  # the edit came with a view of its own, as new points do


class History:
    def __init__(self, document: Document) -> None:
        self.document = document
        self._before: Document | None = None
        self._undo: list[_Step] = []
        self._redo: list[_Step] = []

    @property
    def in_gesture(self) -> bool:
        return self._before is not None

    @property
    def committed(self) -> Document:
        """The document without the gesture in progress."""
        return self._before or self.document

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    @property
    def can_redo(self) -> bool:
        return bool(self._redo)

    def preview(self, document: Document) -> None:
        """Refuses a document that would be too large to save."""
        held = document.points_held
        if held > limits.DOCUMENT_POINTS and held > self.document.points_held:
            raise InputError(
                f"A scene holds at most {limits.DOCUMENT_POINTS:,} points, counting those of its "
                "ghosts and lesson steps. Remove some of them first."
            )
        self._before, self.document = self.committed, document

    def commit(self, reframes: bool = False) -> bool:
        """Whether the gesture changed anything."""
        before, self._before = self._before, None
        if before is None or before.work == self.document.work:
            return False
        self._undo.append(_Step(before, reframes))
        self._redo.clear()
        while len(self._undo) > _MOST_STEPS or self._points_held() > _MOST_POINTS:
            del self._undo[0]
        return True

    def _points_held(self) -> int:
        return count_held(step.document.scene.points for step in self._undo)

    def cancel(self) -> None:
        self.document, self._before = self.committed, None

    def undo(self) -> None:
        self._travel(self._undo, self._redo)

    def redo(self) -> None:
        self._travel(self._redo, self._undo)

    def _travel(self, source: list[_Step], sink: list[_Step]) -> None:
        self.commit()
        if not source:
            return
        step, now = source.pop(), self.document
        sink.append(_Step(now, step.reframes))
        scene = step.document.scene
        if not step.reframes:
            scene = replace(scene, view=now.scene.view, lab_name=now.scene.lab_name)
        self.document = replace(step.document, scene=scene)
