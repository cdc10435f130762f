"""The panel for making a lesson. Whatever a lesson's file can hold, it can edit."""

from explorer.ui.teaching.editor.panel import LessonEditor

__all__ = ["LessonEditor"]
