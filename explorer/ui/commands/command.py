"""What a command and a menu are, and the parts of a window that commands act on."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from PySide6.QtWidgets import QWidget

from explorer.ui.io.documents import Documents
from explorer.ui.io.exports import Exports
from explorer.ui.panels.dock import Dock
from explorer.ui.panels.playback import Playback
from explorer.ui.panels.sidebar import Sidebar
from explorer.ui.plots.plot_area import PlotArea
from explorer.ui.session import Session
from explorer.ui.teaching.presenter import Presenter
from explorer.ui.teaching.side_column import SideColumn

Action = Callable[[], object]


@dataclass(frozen=True)
class Command:
    name: str  # its key in `Menus.actions`
    title: str
    run: Action
    _: KW_ONLY
    keys: str = ""  # several are separated by "; "
    presenting_keys: str | None = None  # in place of `keys`, to suit what clickers send
    icon: str = ""
    help: str = ""
    enabled: Callable[[], object] = lambda: True
    checked: Callable[[], bool] | None = None  # None if it has no check mark
    edits_points: bool = False  # so it is disabled where a lesson's step locks them
    finishes_input: bool = True  # it first ends any drag, and enters what is being typed


class Separator:
    pass


@dataclass(frozen=True)
class DynamicMenu:
    """A submenu that is filled afresh each time it opens."""

    title: str
    commands: Callable[[], Iterable[Command]]


@dataclass(frozen=True)
class Menu:
    title: str
    entries: Sequence["MenuEntry"]
    _: KW_ONLY
    # For the shortcut sheet, one row in place of a row per command: the keys and what they do.
    summary: tuple[str, str] | None = None


MenuEntry = Command | Menu | DynamicMenu | Separator


@dataclass(frozen=True, kw_only=True)
class WindowParts:
    """Commands get these and not the window itself, so that imports run one way."""

    widget: QWidget  # to close, and as the parent of dialogs
    session: Session
    documents: Documents
    exports: Exports
    presenter: Presenter
    playback: Playback
    plot_area: PlotArea
    sidebar: Sidebar
    side_column: SideColumn
    table_dock: Dock
    editor_dock: Dock
    open_new_window: Callable[[], Any]  # it gives a Window, which cannot be imported here
    close_all_windows: Action
    switch_theme: Action
    set_digits: Callable[[int], None]
    show_shortcuts: Action

    def has_points(self) -> bool:
        return len(self.session.points) > 0

    def in_lesson(self) -> bool:
        return self.session.document.lesson is not None

    def has_playhead(self) -> bool:
        return self.session.scene.lab.plays

    def may_use_fit(self) -> bool:
        """Whether there is a fit, and no lesson's question or challenge that it would give away."""
        session = self.session
        is_homework = session.document.handed_out and session.step.is_task
        secret = session.answer_hidden or session.step.has_challenge or is_homework
        return bool(session.report.readouts) and not secret
