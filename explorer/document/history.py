"""Undo and redo. A gesture previews any number of documents, and its commit is one step."""

from dataclasses import dataclass, replace

from explorer.core import limits
from explorer.core.errors import InputError
from explorer.core.points import bytes_held
from explorer.document.document import Document
from explorer.document.scene import Scene

_MAX_STEPS = 500
_MAX_BYTES = 120_000_000  # of the points and tables in all steps


@dataclass(frozen=True)
class _UndoStep:
    document: Document
    restores_view: bool  # the edit came with a view of its own, as new points do
    lab_name: str  # where the edit was made


class History:
    def __init__(self, document: Document) -> None:
        self.document = document
        self._before_preview: Document | None = None
        self._undo: list[_UndoStep] = []
        self._redo: list[_UndoStep] = []

    @property
    def in_gesture(self) -> bool:
        return self._before_preview is not None

    @property
    def committed(self) -> Document:
        """The document without the gesture in progress."""
        return self._before_preview or self.document

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    @property
    def can_redo(self) -> bool:
        return bool(self._redo)

    def last_visit(self, title: str) -> Document | None:
        """The document as it was when this lesson was left, if Undo still remembers that."""
        documents = (step.document for step in reversed(self._undo))
        return next((each for each in documents if each.lesson_title == title), None)

    def preview(self, document: Document) -> None:
        """Show a document until the commit. It is refused if it would be too large to save."""
        held = document.points_held
        if held > limits.DOCUMENT_POINTS and held > self.document.points_held:
            raise InputError(
                f"A scene holds at most {limits.DOCUMENT_POINTS:,} points, counting those of its "
                "ghosts and lesson steps. Remove some of them first."
            )
        size = document.bytes_held
        if size > limits.DOCUMENT_BYTES and size > self.document.bytes_held:
            raise InputError(
                f"A scene holds at most {limits.DOCUMENT_BYTES // 10**6} MB of points and tables, "
                "counting those of its ghosts and lesson steps. Remove some of them first."
            )
        self._before_preview = self.committed
        self.document = document

    def commit(self, *, reframes: bool = False) -> bool:
        """Keep the preview as one undo step. Returns whether it changed anything.

        With `reframes`, undoing this step also brings back the earlier view.
        """
        before = self._before_preview
        self._before_preview = None
        if before is None or _undoable(before) == _undoable(self.document):
            return False
        self._undo.append(_UndoStep(before, reframes, self.document.scene.lab_name))
        self._redo.clear()
        while len(self._undo) > _MAX_STEPS or self._bytes_held() > _MAX_BYTES:
            del self._undo[0]
        return True

    def cancel(self) -> None:
        self.document = self.committed
        self._before_preview = None

    def undo(self) -> None:
        self._move_one_step(self._undo, self._redo)

    def redo(self) -> None:
        self._move_one_step(self._redo, self._undo)

    def _bytes_held(self) -> int:
        return bytes_held(step.document.scene.points for step in self._undo)

    def _move_one_step(self, source: list[_UndoStep], destination: list[_UndoStep]) -> None:
        self.commit()
        if not source:
            return
        step = source.pop()
        destination.append(replace(step, document=self.document))
        scene = step.document.scene
        if not step.restores_view:
            scene = _in_current_view(scene, self.document.scene, step.lab_name)
        self.document = replace(step.document, scene=scene)


def _in_current_view(restored: Scene, current: Scene, edited_lab: str) -> Scene:
    """Points show in every lab. Any other change is shown in the lab where it was made."""
    view = replace(current.view, layers=restored.view.layers)
    scene = replace(restored, view=view, lab_name=current.lab_name)
    return scene if restored.points != current.points else scene.in_lab(edited_lab)


def _undoable(document: Document) -> tuple[object, ...]:
    """The work, and which layers are ticked. The rest of the view is not undone."""
    return document.work, document.scene.view.layers
