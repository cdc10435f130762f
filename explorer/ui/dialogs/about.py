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

_HERE = Path(__file__).parents[1]
SUFFIX = "-licence.txt"
LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
# The wheels of Qt and latex2mathml hold no licence text, so they have files in licences/ instead.
LIBRARIES = (
    "charset-normalizer",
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


def licence_of(library: metadata.Distribution) -> str:
    """The licence files that a library came with, under its name. Empty if it has none."""
    texts = [
        Path(path.locate()).read_text("utf-8", "replace")
        for path in library.files or ()
        if path.parts[0].endswith(".dist-info") and LICENCE_FILE.search(str(path))
    ]
    return "\n\n".join([f"{library.name} {library.version}", *texts]) if texts else ""


def notices() -> dict[str, str]:
    """By title. A standalone build adds files to licences/ for what only it contains."""
    licences = {
        path.name.removesuffix(SUFFIX): path.read_text("utf-8")
        for path in _HERE.glob(f"*/*{SUFFIX}")
    }
    for name, library in libraries().items():
        if text := licence_of(library):
            licences[name] = text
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
