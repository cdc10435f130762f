"""The About box: the version, where the data sets come from, and third-party licences."""

import re
from importlib import metadata
from pathlib import Path

from PySide6.QtCore import Qt, qVersion
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QHBoxLayout,
    QLabel,
    QListWidget,
    QPlainTextEdit,
    QVBoxLayout,
    QWidget,
)

from explorer import __version__

_HERE = Path(__file__).parent
_SUFFIX = "-licence.txt"
_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
# Qt's wheels hold no licence text, so it has a file in licences/ instead.
LIBRARIES = (
    "charset-normalizer",
    "clevercsv",
    "contourpy",
    "msgspec",
    "numpy",
    "pillow",
    "pyqtgraph",
    "python-calamine",
    "ziamath",
)


def libraries() -> dict[str, metadata.Distribution]:
    """LIBRARIES and all that they require."""
    found, waiting = {}, list(LIBRARIES)
    while waiting:
        library = metadata.distribution(waiting.pop())
        found[library.name] = library
        always = [line for line in library.requires or () if ";" not in line]
        waiting += [re.split(r"[^\w.-]", line)[0] for line in always]
    return found


def _licence_of(library: metadata.Distribution) -> str:
    facts = library.metadata
    texts = [
        Path(path.locate()).read_text("utf-8", "replace")
        for path in library.files or ()
        if path.parts[0].endswith(".dist-info") and _LICENCE_FILE.search(str(path))
    ]
    stated = [
        f"{key}: {value}"
        for key in ("License", "License-Expression", "Author", "Project-URL")
        for value in facts.get_all(key, [])
    ]
    return "\n\n".join([f"{library.name} {library.version}", *(texts or ["\n".join(stated)])])


def notices() -> dict[str, str]:
    """By title. A standalone build adds files to licences/ for what only it contains."""
    files = {
        path.name.removesuffix(_SUFFIX): path.read_text("utf-8")
        for path in _HERE.glob(f"*/*{_SUFFIX}")
    }
    licences = files | {name: _licence_of(library) for name, library in libraries().items()}
    credits = (_HERE.parent / "samples" / "data" / "CREDITS.txt").read_text("utf-8")
    rest = {name: licences[name] for name in sorted(licences, key=str.casefold)}
    return {"Data sets": credits, "Qt": licences["Qt"]} | rest


class About(QDialog):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle("About Fit Explorer")
        self.resize(980, 580)
        texts = notices()
        self.titles, self.text = QListWidget(), QPlainTextEdit()
        self.titles.setAccessibleName("Credits and licences")
        self.titles.setFixedWidth(190)
        self.titles.addItems(list(texts))
        self.titles.currentTextChanged.connect(self._show_notice)
        self._texts = texts
        self.text.setAccessibleName("The chosen credit or licence")
        self.text.setReadOnly(True)
        self.titles.setCurrentRow(0)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)

        body = QHBoxLayout()
        body.addWidget(self.titles)
        body.addWidget(self.text)
        layout = QVBoxLayout(self)
        layout.setSpacing(12)
        layout.addLayout(_heading())
        layout.addLayout(body)
        layout.addWidget(buttons)

    def _show_notice(self, title: str) -> None:
        self.text.setPlainText(self._texts[title])


def _heading() -> QHBoxLayout:
    icon, name = QLabel(), QLabel(f"Fit Explorer {__version__}")
    icon.setPixmap(QIcon(str(_HERE / "icon.svg")).pixmap(64))
    name.setStyleSheet("font-size: 22px; font-weight: 600")
    words = QVBoxLayout()
    words.setSpacing(2)
    words.addWidget(name)
    words.addWidget(QLabel(f"Made with Qt {qVersion()} and the data, fonts and libraries below."))
    heading = QHBoxLayout()
    heading.addWidget(icon)
    heading.addLayout(words, 1)
    return heading


def show_about(parent: QWidget | None) -> About:
    dialog = About(parent)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.open()
    return dialog
