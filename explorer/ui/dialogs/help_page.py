"""A page of help, which can stay open while the window is used."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QTextBrowser, QVBoxLayout, QWidget

from explorer.ui.dialogs.help_texts import Section
from explorer.ui.widgets.screen import resize_within_screen

_SIZE = QSize(760, 680)
_TEXT_MARGIN = 14  # pixels


class HelpPage(QDialog):
    """It names no colours, so that it follows the theme."""

    def __init__(self, title: str, sections: Sequence[Section], parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setObjectName(title)
        self.browser = QTextBrowser()
        self.browser.setAccessibleName(title)
        self.browser.document().setDocumentMargin(_TEXT_MARGIN)
        self.browser.setHtml(_html_table(sections))
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.browser)
        resize_within_screen(self, _SIZE)


def show_help_page(title: str, sections: Sequence[Section], window: QWidget) -> None:
    """Open the page, or bring it forward if it is open."""
    page = window.findChild(HelpPage, title) or HelpPage(title, sections, window)
    page.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    page.show()
    page.raise_()
    page.activateWindow()


def _html_table(sections: Sequence[Section]) -> str:
    rows = []
    for index, section in enumerate(sections):
        gap = _TEXT_MARGIN if index else 0
        heading = f"<big><b>{section.title}</b></big>"
        rows.append(f'<tr><td colspan=2 style="padding-top: {gap}px">{heading}</td></tr>')
        for term, explanation in section.rows:
            rows.append(f"<tr><td width=120><b>{term}</b></td><td>{explanation}</td></tr>")
    return f"<table cellpadding=3>{''.join(rows)}</table>"
