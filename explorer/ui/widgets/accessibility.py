"""What screen readers say beyond the widgets' names."""

from PySide6.QtCore import QObject
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QAccessibleInterface
from PySide6.QtWidgets import QAccessibleWidget, QWidget

VALUE_TEXT = "valueText"  # the Qt property in which a slider holds its value as text


def announce(widget: QWidget, text: str) -> None:
    """Have a screen reader say the text now."""
    if text:
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, text))


class _AccessibleSlider(QAccessibleWidget):
    """Gives a slider's value, where Qt's own interface would give its position, such as 429."""

    def text(self, kind: QAccessible.Text) -> str:
        value_text = self.object().property(VALUE_TEXT)
        if kind == QAccessible.Text.Value:
            return value_text
        if kind == QAccessible.Text.Description:  # Linux readers do not ask for the value's text
            return f"{value_text}. {super().text(kind)}"
        return super().text(kind)


def accessible_slider(class_name: str, widget: QObject) -> QAccessibleInterface | None:
    """A factory for `QAccessible.installFactory`, which serves widgets that have a VALUE_TEXT."""
    if isinstance(widget, QWidget) and widget.property(VALUE_TEXT) is not None:
        return _AccessibleSlider(widget, QAccessible.Role.Slider)
    return None
