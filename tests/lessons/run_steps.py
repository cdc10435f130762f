"""A built-in step with a playhead, as the room sees it after some edits."""

from dataclasses import dataclass, replace
from functools import cache, cached_property

import numpy as np

from explorer.document.lesson import Step
from explorer.document.scene import Scene
from explorer.document.step_texts import facts_of, is_solved, texts_of
from explorer.lessons import course
from explorer.worker.engine import Engine


@dataclass(frozen=True)
class Slide:
    step: Step
    scene: Scene

    def with_settings(self, **values):
        return replace(self, scene=self.scene.with_settings(values))

    def at(self, playhead):
        return replace(self, scene=self.scene.with_view(playhead=playhead))

    def with_point_at(self, index, position):
        points = self.scene.points.changed(index, xy=np.array(position, dtype=float))
        return replace(self, scene=replace(self.scene, points=points))

    @cached_property
    def report(self):
        context = replace(self.scene.draw_context(), pixels=(80, 60))
        return Engine().report(self.scene, context)[0]

    @property
    def facts(self):
        return facts_of(self.step, self.scene, self.report)

    @property
    def texts(self):
        return texts_of(self.step, self.scene, self.report)

    @property
    def solved(self):
        return is_solved(self.step, self.scene, self.report)

    def path(self, key, playheads):
        return np.array([self.at(playhead).facts[key] for playhead in playheads]).squeeze()

    def of_each_run(self, key):
        """The fact for each value of the step's comparison."""
        comparison = self.scene.comparison
        alone = replace(self, scene=self.scene.with_comparison(None))
        values = comparison.values(self.scene.lab)
        return [alone.with_settings(**{comparison.setting: value}).facts[key] for value in values]


@cache
def document_of(name):
    return course()[name].load()


def asked(name, number):
    """Steps count from 1."""
    step = document_of(name).lesson.steps[number - 1]
    return Slide(step, step.scene)


def answered(name, number):
    step = asked(name, number).step.answered()
    return Slide(step, step.scene)


def lessons_of(chapter):
    return [name for name, entry in course().items() if entry.chapter == chapter]
