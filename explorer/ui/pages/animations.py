"""The pages of an animation: a descent, a sweep, a lesson's transition or an orbit."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import QEasingCurve, QSize

from explorer.core.errors import InputError
from explorer.core.report import ControlHint, Report
from explorer.core.settings import Number
from explorer.document.document import Document
from explorer.document.interpolation import Interpolation
from explorer.document.scene import Scene
from explorer.maths.numerics.arrays import Floats
from explorer.ui.pages.gif import encode_gif, gif_frame
from explorer.ui.pages.page import Page, ReportOf
from explorer.ui.pages.pictures import sized_image

GIF_SIZE = QSize(960, 540)

# These trade a GIF's smoothness against its size.
_MAX_FRAMES = 40
_TRANSITION_FRAMES = 24
_TRANSITION_FRAME_MS = 50
_ORBIT_FRAMES = 72
_ORBIT_FRAME_MS = 80
# A descent or a sweep lasts about this long, within the limits on each frame.
_PLAYING_MS = 5000
_MIN_FRAME_MS = 100
_MAX_FRAME_MS = 600
_REST_MS = 1500  # before it repeats


@dataclass(frozen=True)
class Animation:
    pages: Sequence[Page]
    milliseconds: Sequence[int]  # for each page

    @property
    def picture_count(self) -> int:
        """With the two that measure the words."""
        return len(self.pages) + 2

    def as_gif(self, size: QSize, report_of: ReportOf) -> bytes:
        pages = [page.shaped_for(size) for page in self.pages]
        ends = (pages[0], pages[-1])
        words_height = max(page.needed_words_height(page.report(report_of)) for page in ends)
        pages = [replace(page, words_height=words_height) for page in pages]
        frames = [gif_frame(sized_image(page, page.report(report_of), size)) for page in pages]
        return encode_gif(frames, self.milliseconds)


def _played(pages: Sequence[Page]) -> Animation:
    frame_ms = int(np.clip(_PLAYING_MS // len(pages), _MIN_FRAME_MS, _MAX_FRAME_MS))
    return Animation(pages, [frame_ms] * (len(pages) - 1) + [_REST_MS])


def descent(page: Page, report: Report) -> Animation:
    """Half the frames show the first steps one by one, and the rest speed up to the end."""
    if not report.steps:
        raise InputError(
            "Only a descent plays by itself. Choose a setting to sweep, a transition or an orbit."
        )
    half = _MAX_FRAMES // 2
    early_steps = np.arange(min(report.steps, half) + 1)
    later_steps = np.geomspace(early_steps[-1], report.steps, half).round()
    steps = np.union1d(early_steps, later_steps).astype(int).tolist()
    return _played([replace(page, scene=page.scene.with_view(playhead=step)) for step in steps])


def sweep(page: Page, report: Report, name: str) -> Animation:
    """A setting moves across its slider. Each frame shows the whole of any run."""
    settings = sweepable_settings(page.scene)
    if name not in settings:
        raise InputError(f"The settings to sweep here are: {', '.join(settings)}.")
    setting = settings[name]
    hint = report.hints.get(name, ControlHint())
    # A step's words are about its own value of the setting.
    page = replace(page, captions=False, heading=f"{setting.label} = {{{name}}}")
    scene = page.scene.with_settings(hint.keeps).with_view(playhead=None)
    values = _sweep_values(setting, hint).tolist()
    return _played([replace(page, scene=scene.with_settings({name: value})) for value in values])


def sweepable_settings(scene: Scene) -> dict[str, Number[float]]:
    """The settings that an animation can sweep, by name."""
    return {
        name: setting
        for name, setting in scene.lab.settings().items()
        if type(setting) is Number and setting.when(scene.lab) and _is_worth_a_sweep(setting, scene)
    }


def _is_worth_a_sweep(setting: Number[float], scene: Scene) -> bool:
    """A setting that serves one view is not, unless it animates that view and the view is open."""
    if setting.stages:
        return any(name in scene.panels for name in setting.needs)
    return not setting.needs


def _sweep_values(setting: Number[float], hint: ControlHint) -> Floats:
    first, last = setting.slider_ends(hint.spans)
    if setting.log:
        values = np.geomspace(first, last, _MAX_FRAMES)
    else:
        values = np.linspace(first, last, _MAX_FRAMES)
    if setting.whole:
        values = values.round()
    return np.unique(values).clip(setting.low, setting.high)


def after_transition(document: Document) -> Document | None:
    """The step's answer if that changes the scene and is hidden, or else the next step."""
    step = document.step
    if step.reveal and not document.revealed:
        return document.at_step(document.step_index, step.reveal_count)
    if document.lesson and document.step_index + 1 < len(document.lesson.steps):
        return document.at_step(document.step_index + 1)
    return None


def transition(page: Page, report: Report, document: Document) -> Animation:
    """It rests at both ends."""
    target = after_transition(document)
    if target is None:
        raise InputError("A transition needs a lesson's step that has another step after it.")
    last = replace(page, scene=target.scene, step=target.step_on_show, revealed=target.revealed)
    interpolation = Interpolation(page.scene, target.scene, report.figures)
    easing = QEasingCurve(QEasingCurve.Type.InOutCubic)
    shares = map(easing.valueForProgress, np.linspace(0, 1, _TRANSITION_FRAMES + 2)[1:-1])
    on_the_way = replace(last, captions=False)  # neither step's words need hold there
    moving = [replace(on_the_way, scene=interpolation.scene_at(share)) for share in shares]
    milliseconds = [_REST_MS, *[_TRANSITION_FRAME_MS] * len(moving), 2 * _REST_MS]
    return Animation([page, *moving, last], milliseconds)


def can_orbit(report: Report) -> bool:
    return any(figure.volume for figure in report.figures.values())


def orbit(page: Page, report: Report) -> Animation:
    """One whole turn of the 3-D views, which loops without a pause."""
    volumes = {key: figure.volume for key, figure in report.figures.items() if figure.volume}
    if not volumes:
        raise InputError("An orbit needs a 3-D view, and this scene shows none.")
    pages = []
    for turn in np.linspace(0, 360, _ORBIT_FRAMES, endpoint=False).tolist():
        poses = {
            key: page.scene.view.pose_of(key).orbited(volume.cameras, turn, tilt=0)
            for key, volume in volumes.items()
        }
        pages.append(replace(page, scene=page.scene.with_view(poses=poses)))
    return Animation(pages, [_ORBIT_FRAME_MS] * len(pages))
