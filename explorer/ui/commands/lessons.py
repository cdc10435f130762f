"""The Lessons menu."""

from collections.abc import Callable
from functools import partial

from explorer.ui.commands.command import Command, Menu, Separator, WindowParts
from explorer.ui.dialogs.messages import run_dialog
from explorer.ui.homework.teacher import Teacher
from explorer.ui.session import Session
from explorer.ui.teaching import navigation
from explorer.ui.teaching.authoring import capture
from explorer.ui.teaching.browser import LessonBrowser


def lessons_menu(parts: WindowParts) -> Menu:
    session = parts.session

    def in_lesson() -> bool:
        return session.document.lesson is not None

    def has_own_lesson() -> bool:
        return in_lesson() and not session.document.handed_out

    def browse() -> None:
        browser = LessonBrowser(session.theme, parts.widget)
        if run_dialog(browser):
            parts.documents.start_lesson(browser.chosen_lesson)

    def capture_step() -> None:
        capture(session)
        if parts.editor_dock.isVisible():
            parts.editor_dock.widget().setFocus()  # in the new step's caption

    forward = partial(_turn_page, parts, navigation.forward)
    backward = partial(_turn_page, parts, navigation.backward)
    reset = partial(navigation.reset, session)
    teacher = Teacher(session, parts.documents, parts.widget, parts.open_new_window)
    entries = (
        Command("lessons", "&Lessons…", browse, keys="Ctrl+L", icon="lessons"),
        Separator(),
        Command("next", "Next", forward, keys="PgDown", presenting_keys="PgDown; Right; Down"),
        Command("back", "Back", backward, keys="PgUp", presenting_keys="PgUp; Left; Up"),
        Command("reset", "&Reset the lesson", reset, keys="R", enabled=in_lesson),
        Command("leave", "Leave the lesson", parts.documents.leave_lesson, enabled=in_lesson),
        Separator(),
        Command(
            "editor",
            "&Make a lesson",
            parts.editor_dock.toggle,
            keys="Ctrl+Shift+L",
            checked=parts.editor_dock.isVisible,
        ),
        Command("capture", "&Capture this scene as a step", capture_step, keys="Ctrl+K"),
        Separator(),
        Command("hand_out", "&Hand out…", teacher.hand_out, enabled=has_own_lesson),
        Command("mark", "Mar&k returned files…", teacher.ask_to_mark, enabled=has_own_lesson),
    )
    return Menu("&Lessons", entries)


def _turn_page(parts: WindowParts, turn: Callable[[Session], None]) -> None:
    """On a blank screen, a page key only brings the picture back."""
    if parts.presenter.blank_screen.isVisible():
        parts.presenter.blank_screen.hide()
        return
    parts.playback.pause()
    parts.plot_area.setFocus()
    turn(parts.session)
