"""A lesson is a sequence of scenes with words."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from explorer.core.report import Readout, Report
from explorer.document.asks import Ask, ChoiceAsk, has_right_answer
from explorer.document.captions import Passage, cases_of
from explorer.document.conditions import Condition
from explorer.document.locks import NO_LOCK, Lock
from explorer.document.scene import Scene

# The clicker walks the playhead to this step, one step at a time, or through these steps.
Walk = int | tuple[int, ...]


@dataclass(frozen=True)
class Reveal:
    """What changes when a step's answer is shown. None keeps what the step has."""

    scene: Scene
    controls: tuple[str, ...] | None = None
    readouts: tuple[str, ...] | None = None
    formula: tuple[str, ...] | None = None
    play: Walk = 0


@dataclass(frozen=True)
class Step:
    """A clicker takes it in this order: the walk, the derivation's lines, the answer, its walk."""

    scene: Scene
    caption: Passage = ""
    question: Passage = ""
    answer: Passage = ""  # hidden until it is revealed
    controls: tuple[str, ...] | None = None  # the settings and layers on offer; None offers all
    readouts: tuple[str, ...] | None = None  # the numbers on show; None leaves it to the lab
    play: Walk = 0
    challenge: tuple[Condition, ...] = ()
    reveal: Reveal | None = None
    derivation: tuple[str, ...] = ()  # lines that are shown one at a time
    formula: tuple[str, ...] | None = None  # lines of LaTeX; None leaves it to the lab
    why: Passage = ""  # the reasons, for a student to unfold
    notes: str = ""  # for the speaker alone
    ask: Ask | None = None  # how a student answers the question
    lock: Lock = NO_LOCK
    hidden_challenge: bool = False  # in a student's copy, where its conditions would give it away

    @property
    def has_answer(self) -> bool:
        return bool(self.answer or self.reveal) or has_right_answer(self.ask)

    @property
    def has_challenge(self) -> bool:
        return bool(self.challenge) or self.hidden_challenge

    @property
    def is_task(self) -> bool:
        """Whether it gives a student something to answer or to solve."""
        return self.ask is not None or self.has_challenge

    @property
    def answer_changes_work(self) -> bool:
        """Whether showing the answer brings other points or settings."""
        return self.reveal is not None and self.reveal.scene.work != self.scene.work

    @property
    def reveal_count(self) -> int:
        """How many things it holds back: each line of the derivation, and then the answer."""
        return len(self.derivation) + self.has_answer

    @property
    def stops(self) -> Sequence[int]:
        """Where the clicker's walk rests, in rising order."""
        return range(1, self.play + 1) if isinstance(self.play, int) else self.play

    @property
    def scenes(self) -> tuple[Scene, ...]:
        """Its own, and then the answer's if that has one."""
        return (self.scene, self.reveal.scene) if self.reveal else (self.scene,)

    @property
    def all_texts(self) -> list[str]:
        """Every text that it can show, as written."""
        passages = (self.caption, self.question, self.answer, self.why, self.notes)
        texts = [case.text for each in (*passages, *self.derivation) for case in cases_of(each)]
        for option in self.ask.options if isinstance(self.ask, ChoiceAsk) else ():
            texts += [option.text, option.feedback]
        return texts

    def answered(self) -> "Step":
        """The step as it stands once its answer is shown."""
        if self.reveal is None:
            return self
        changes = {name: value for name, value in vars(self.reveal).items() if value is not None}
        if self.answer_changes_work:  # or the answer would solve it
            changes["challenge"] = ()
        return replace(self, **changes)

    def is_tried_in(self, scene: Scene) -> bool:
        """Whether the scene differs from its own in anything that a challenge can test."""
        own_view = self.scene.view
        has_moved = (scene.view.playhead, scene.view.probe) != (own_view.playhead, own_view.probe)
        return has_moved or not scene.has_work_of(self.scene)

    def for_scene(self, scene: Scene) -> "Step":
        """Its words and numbers belong to its own lab, so in another it only points back there."""
        if scene.lab_name == self.scene.lab_name:
            return self
        return Step(self.scene, f"This step is in the {self.scene.lab.title} lab.")

    def hides(self, revealed: bool) -> bool:
        """Whether it has an answer that is still hidden."""
        return self.has_answer and not revealed

    def on_show(self, readouts: Sequence[Readout], revealed: bool = True) -> list[Readout]:
        """The key numbers. A step that does not choose them shows none before its answer."""
        if self.readouts is not None:
            by_key = {readout.key: readout for readout in readouts}
            return [by_key[key] for key in self.readouts if key in by_key]
        if self.hides(revealed):
            return []
        return [readout for readout in readouts if readout.shown]

    def message(self, report: Report) -> str:
        """The lab's message, unless it is a mere remark that could spoil the step's own words."""
        has_words = self.caption or self.question
        return "" if has_words and report.status == "ok" else report.message


@dataclass(frozen=True)
class Lesson:
    title: str
    steps: tuple[Step, ...]
    handed_out: bool = False  # a student's copy, which holds no answers
