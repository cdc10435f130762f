"""Undo and redo, one step a gesture."""

from dataclasses import dataclass, replace

from explorer.scene import Scene

_MOST_STEPS = 500
_MOST_POINTS = 8_000_000  # over all steps, which bounds the memory that undo holds


@dataclass(frozen=True)
class _Step:
    scene: Scene
    reframes: bool  # the edit came with a view of its own, as new points do


class History:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self._before: Scene | None = None
        self._undo: list[_Step] = []
        self._redo: list[_Step] = []

    @property
    def in_gesture(self) -> bool:
        return self._before is not None

    @property
    def committed(self) -> Scene:
        """The scene without the gesture in progress."""
        return self._before or self.scene

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    @property
    def can_redo(self) -> bool:
        return bool(self._redo)

    def preview(self, scene: Scene) -> None:
        self._before, self.scene = self.committed, scene

    def commit(self, reframes: bool = False) -> None:
        before, self._before = self._before, None
        if before is not None and before.work != self.scene.work:
            self._undo.append(_Step(before, reframes))
            self._redo.clear()
            sizes = {id(step.scene.points): len(step.scene.points) for step in self._undo}
            if len(self._undo) > _MOST_STEPS or sum(sizes.values()) > _MOST_POINTS:
                del self._undo[: max(1, len(self._undo) // 20)]

    def cancel(self) -> None:
        self.scene, self._before = self.committed, None

    def undo(self) -> None:
        self._travel(self._undo, self._redo)

    def redo(self) -> None:
        self._travel(self._redo, self._undo)

    def _travel(self, source: list[_Step], sink: list[_Step]) -> None:
        self.commit()
        if source:
            step, now = source.pop(), self.scene
            sink.append(_Step(now, step.reframes))
            stay = {} if step.reframes else {"view": now.view, "lab_name": now.lab_name}
            self.scene = replace(step.scene, **stay)  # type: ignore[arg-type]
