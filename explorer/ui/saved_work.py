"""What was last saved, to tell whether a window has anything to lose."""

from explorer.document.document import Document
from explorer.lessons import is_built_in


class SavedWork:
    def __init__(self, document: Document | None) -> None:
        """None stands for work that no file holds, as after a recovery."""
        self._work = document.work if document else ()
        self._lesson = document.lesson if document else None
        self.edited_by_user = document is None  # turning a lesson's pages is nothing to save

    def lacks_work_of(self, document: Document) -> bool:
        return self.edited_by_user and document.work != self._work

    def lacks_lesson_of(self, document: Document) -> bool:
        lesson = document.lesson
        return lesson is not None and lesson != self._lesson and not is_built_in(lesson)
