"""What screen readers hear beyond the widgets' names."""

from PySide6.QtCore import QObject
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QAccessibleInterface
from PySide6.QtWidgets import QAccessibleWidget, QWidget

VALUE_TEXT = "valueText"  # a widget with this Qt property is a slider that shows that value


def announce(widget: QWidget, text: str) -> None:
    if text:
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, text))


class _AccessibleSlider(QAccessibleWidget):
    """Qt's own would give the slider's position, such as 429, in place of its value."""

    def text(self, kind: QAccessible.Text) -> str:
        value = self.object().property(VALUE_TEXT)
        if kind == QAccessible.Text.Value:
            return value
        if kind == QAccessible.Text.Description:  # Linux readers do not ask for the value's text
            return f"{value}. {super().text(kind)}"
        return super().text(kind)


def accessible_slider(class_name: str, widget: QObject) -> QAccessibleInterface | None:
    """A factory for `QAccessible.installFactory`."""
    if isinstance(widget, QWidget) and widget.property(VALUE_TEXT) is not None:
        return _AccessibleSlider(widget, QAccessible.Role.Slider)
    return None
