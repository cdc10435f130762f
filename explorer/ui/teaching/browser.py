"""The dialog that lists the course by chapter, with a picture of each lesson and its progress."""

from functools import partial

from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialogButtonBox, QLineEdit, QTabBar, QWidget

from explorer.core import formatting
from explorer.lessons import CHAPTERS, Entry, course, in_course
from explorer.ui.dialogs.messages import ask
from explorer.ui.homework.progress import Progress, forget_progress, progress_of
from explorer.ui.pages.page import Page
from explorer.ui.teaching.thumbnails import telling_scene, views_only
from explorer.ui.teaching.tiles import Tile, TileDialog
from explorer.ui.theme import Theme
from explorer.ui.widgets.basic import describe

_SEARCH_WIDTH = 200  # pixels
_LAST_LESSON_KEY = "last-lesson"  # in QSettings


class LessonBrowser(TileDialog):
    """It opens at the lesson with this title. Once accepted, start `chosen_lesson`."""

    def __init__(self, theme: Theme, parent: QWidget, current_title: str = "") -> None:
        super().__init__("Lessons", "Start", theme, parent)
        self.entries: list[Entry] = []  # those on show
        self._tiles = {
            entry: _tile(entry, theme, is_current=entry.title == current_title)
            for entry in course().values()
        }
        self._home = _where_to_open(current_title)

        self.chapter_tabs = QTabBar(drawBase=False, expanding=False)
        self.chapter_tabs.setAccessibleName("Chapters")
        self.chapter_tabs.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # its digits are its keys
        for chapter in CHAPTERS:
            self.chapter_tabs.addTab(chapter)
        self.chapter_tabs.setCurrentIndex(CHAPTERS.index(self._home.chapter))
        self.chapter_tabs.currentChanged.connect(self._show_chapter)
        self.chapter_tabs.tabBarClicked.connect(self._show_chapter)
        self.search_box = QLineEdit(placeholderText="Search", clearButtonEnabled=True)
        self.search_box.setFixedWidth(_SEARCH_WIDTH)
        self.search_box.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        describe(self.search_box, "Search", "Find a lesson by its title, in any chapter.")
        self.search_box.textEdited.connect(self._search)
        self.header.addWidget(self.chapter_tabs, stretch=1)
        self.header.addWidget(self.search_box)
        role = QDialogButtonBox.ButtonRole.ResetRole
        self.forget_button = self.buttons.addButton("Forget my progress…", role)
        self.forget_button.clicked.connect(self._forget_progress)
        self._update_progress()
        self._show_chapter(self.chapter_tabs.currentIndex())

    @property
    def chosen_lesson(self) -> Entry:
        return self.entries[self.chosen_row]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A digit chooses a chapter, and a letter starts a search."""
        text = event.text()
        if text.isdecimal():
            self.chapter_tabs.setCurrentIndex(int(text) - 1)
        elif text.isalpha():
            self.search_box.setFocus()
            self.search_box.insert(text)
        elif event.key() == Qt.Key.Key_Down:  # out of the search box
            self.tile_list.setFocus()
        else:
            super().keyPressEvent(event)

    def _update_progress(self) -> None:
        for entry, tile in self._tiles.items():
            _show_progress(tile, progress_of(entry.name))
        for index, chapter in enumerate(CHAPTERS):
            tiles = [tile for entry, tile in self._tiles.items() if entry.chapter == chapter]
            tick = " ✓" if all(tile.progress == 1 for tile in tiles) else ""
            self.chapter_tabs.setTabText(index, f"&{index + 1}  {chapter}{tick}")
        self.forget_button.setVisible(any(tile.progress for tile in self._tiles.values()))

    def _forget_progress(self) -> None:
        question = "Forget which lessons you have seen, and your answers in them?"
        if ask(self, question, "Forget", "Cancel") == "Forget":
            forget_progress()
            self._update_progress()
            self._show(self.entries)
        self.tile_list.setFocus()

    def _show_chapter(self, index: int) -> None:
        if index < 0:  # a click beside the tabs
            return
        self.search_box.clear()
        self.tile_list.setFocus()
        self._show([entry for entry in self._tiles if entry.chapter == CHAPTERS[index]])
        self.hint_label.setText(f"Keys 1 to {len(CHAPTERS)} choose a chapter. Type to search.")

    def _search(self, text: str) -> None:
        words = text.casefold().split()
        if not words:
            self._show_chapter(self.chapter_tabs.currentIndex())
            return
        self._show([entry for entry in self._tiles if _matches(entry, words)])
        self.hint_label.setText(f"{formatting.count(len(self.entries), 'lesson')} in all chapters.")

    def _show(self, entries: list[Entry]) -> None:
        self.entries = entries
        row = entries.index(self._home) if self._home in entries else 0
        self.show_tiles([self._tiles[entry] for entry in entries], row)


def _matches(entry: Entry, words: list[str]) -> bool:
    text = f"{entry.title} {entry.name} {entry.chapter}".casefold()
    return all(word in text for word in words)


def _where_to_open(current_title: str) -> Entry:
    """At the lesson on show, or else the last that was, or the next if that is finished."""
    entries = list(course().values())
    titles = [entry.title for entry in entries]
    if current_title in titles:
        return entries[titles.index(current_title)]
    last_title = QSettings().value(_LAST_LESSON_KEY)
    if last_title not in titles:
        return entries[0]
    onwards = entries[titles.index(last_title) :]
    return next((entry for entry in onwards if not _is_finished(entry)), onwards[0])


def remember_lesson(title: str) -> None:
    """So that next week's lecture can start where this one stopped."""
    if title and in_course(title) and title != QSettings().value(_LAST_LESSON_KEY):
        QSettings().setValue(_LAST_LESSON_KEY, title)


def _tile(entry: Entry, theme: Theme, *, is_current: bool) -> Tile:
    chapter = [each for each in course().values() if each.chapter == entry.chapter]
    number = f"{CHAPTERS.index(entry.chapter) + 1}.{chapter.index(entry) + 1}"
    return Tile(f"{number}  {entry.title}", partial(_page, entry, theme), is_current=is_current)


def _show_progress(tile: Tile, progress: Progress | None) -> None:
    parts = ["You are here"] if tile.is_current else []
    tile.progress = 0.0
    if progress:
        done = progress.steps_seen + progress.tasks_done
        tile.progress = min(done / max(progress.step_count + progress.task_count, 1), 1)
        if progress.finished:
            parts.append("✓ Finished")
        elif progress.steps_seen < progress.step_count:
            parts.append(f"{progress.steps_seen} of {progress.step_count} steps")
        else:
            parts.append(f"{progress.tasks_done} of {progress.task_count} answered")
    tile.detail = "  ·  ".join(parts)


def _is_finished(entry: Entry) -> bool:
    progress = progress_of(entry.name)
    return progress is not None and progress.finished


def _page(entry: Entry, theme: Theme) -> Page:
    """Of the last step that is no challenge, or else of the first."""
    lesson = entry.load().lesson
    assert lesson
    indices = [index for index, step in enumerate(lesson.steps) if not step.challenge]
    return views_only(telling_scene(lesson, max(indices, default=0)), theme)
