"""The Lessons menu."""

from collections.abc import Callable
from functools import partial

from explorer.lessons import Entry, is_built_in
from explorer.ui.commands.command import Command, Menu, Separator, WindowParts
from explorer.ui.dialogs.messages import run_dialog
from explorer.ui.homework.teacher import Teacher
from explorer.ui.session import Session
from explorer.ui.teaching import navigation
from explorer.ui.teaching.authoring import capture
from explorer.ui.teaching.browser import LessonBrowser, remember_lesson
from explorer.ui.teaching.overview import Overview


def lessons_menu(parts: WindowParts) -> Menu:
    session = parts.session

    def has_own_lesson() -> bool:
        return parts.in_lesson() and not session.document.handed_out

    def capture_step() -> None:
        capture(session)
        if parts.editor_dock.isVisible():
            parts.editor_dock.widget().setFocus()  # in the new step's caption

    session.scene_settled.connect(lambda: remember_lesson(session.document.lesson_title))
    in_lesson = parts.in_lesson
    browse = partial(_choose_lesson, parts)
    forward = partial(_turn_page, parts, navigation.forward)
    backward = partial(_turn_page, parts, navigation.backward)
    reset = partial(navigation.reset, session)
    teacher = Teacher(session, parts.documents, parts.widget, parts.open_new_window)
    entries = (
        Command("lessons", "&Lessons…", browse, keys="Ctrl+L", icon="lessons"),
        Command(
            "overview",
            "&Overview…",
            partial(_choose_step, parts),
            keys="Ctrl+J",
            icon="overview",
            help="Jump to any step.",
            enabled=in_lesson,
        ),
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


def _choose_lesson(parts: WindowParts) -> None:
    session = parts.session
    browser = LessonBrowser(session.theme, parts.widget, session.document.lesson_title)
    if not run_dialog(browser):
        return
    entry = browser.chosen_lesson
    if parts.presenter.active:
        _jump(parts, partial(_start_lesson_unasked, parts, entry))
    else:
        parts.documents.start_lesson(entry)


def _start_lesson_unasked(parts: WindowParts, entry: Entry) -> None:
    """Edits to an example of the course stay in the undo history, as when the clicker moves on."""
    session = parts.session
    lesson = session.document.lesson
    is_example = lesson is not None and is_built_in(lesson) and not session.origin.path
    if session.lesson_unsaved or (session.unsaved and not is_example):
        _set_work_aside(parts)
        parts.documents.start_lesson(entry)
        session.notify("Your unsaved work will open in its own window when you stop presenting.")
    else:
        navigation.open_lesson(session, entry.load())


def _set_work_aside(parts: WindowParts) -> None:
    session = parts.session
    window = parts.open_new_window()
    parts.presenter.show_afterwards(window)
    window.session.load(session.document, session.origin, saved=False)
    window.autosave.write()
    session.mark_saved()


def _choose_step(parts: WindowParts) -> None:
    session = parts.session
    overview = Overview(session.document, session.theme, parts.widget)
    if run_dialog(overview) and overview.chosen_row != session.document.step_index:
        _jump(parts, partial(navigation.go_to, session, overview.chosen_row))
    elif overview.wants_other_lesson:
        _choose_lesson(parts)


def _jump(parts: WindowParts, go: Callable[[], None]) -> None:
    parts.presenter.blank_screen.hide()
    _turn_page(parts, lambda session: go())


def _turn_page(parts: WindowParts, turn: Callable[[Session], None]) -> None:
    """On a blank screen, a page key only brings the picture back."""
    if parts.presenter.blank_screen.isVisible():
        parts.presenter.blank_screen.hide()
        return
    parts.playback.pause()
    parts.plot_area.setFocus()
    turn(parts.session)
