"""The About box: the version, where the data sets come from, and third-party licences."""

import re
from importlib import metadata
from pathlib import Path

from PySide6.QtCore import QSize, Qt, qVersion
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
from explorer.ui.widgets.screen import resize_within_screen

_UI_FOLDER = Path(__file__).parents[1]
_DATA_CREDITS = _UI_FOLDER.parent / "samples" / "data" / "CREDITS.txt"
SUFFIX = "-licence.txt"  # of our own licence files, after the title
LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
# The wheels of Qt and latex2mathml hold no licence text, so they have files in licences/ instead.
LIBRARIES = (
    "charset-normalizer",
    "cloudpickle",
    "contourpy",
    "mat4py",
    "msgspec",
    "numpy",
    "pillow",
    "pyqtgraph",
    "python-calamine",
    "ziamath",
)


def libraries() -> dict[str, metadata.Distribution]:
    """LIBRARIES and all that they require, by name."""
    distributions = {}
    pending = list(LIBRARIES)
    while pending:
        library = metadata.distribution(pending.pop())
        distributions[library.name] = library
        pending += _required_names(library)
    return distributions


def _required_names(library: metadata.Distribution) -> list[str]:
    """The libraries that it always needs. A semicolon starts a condition, such as an extra."""
    requirements = [line for line in library.requires or () if ";" not in line]
    return [re.split(r"[^\w.-]", requirement)[0] for requirement in requirements]


def licence_of(library: metadata.Distribution) -> str:
    """The licence files that a library came with, under its name. Empty if it has none."""
    texts = [
        Path(path.locate()).read_text("utf-8", errors="replace")
        for path in library.files or ()
        if path.parts[0].endswith(".dist-info") and LICENCE_FILE.search(str(path))
    ]
    if not texts:
        return ""
    return "\n\n".join([f"{library.name} {library.version}", *texts])


def notices() -> dict[str, str]:
    """Every credit and licence, by title: the data sets, Qt, and then the rest in order.

    A standalone build adds files to licences/ for what only it contains.
    """
    licences = {
        path.name.removesuffix(SUFFIX): path.read_text("utf-8")
        for path in _UI_FOLDER.glob(f"*/*{SUFFIX}")
    }
    for name, library in libraries().items():
        if text := licence_of(library):
            licences[name] = text
    leading = {"Data sets": _DATA_CREDITS.read_text("utf-8"), "Qt": licences["Qt"]}
    return leading | {name: licences[name] for name in sorted(licences, key=str.casefold)}


class AboutDialog(QDialog):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle("About Fit Explorer")
        resize_within_screen(self, QSize(980, 580))
        self._notices = notices()

        self.notice_view = QPlainTextEdit(readOnly=True)
        self.notice_view.setAccessibleName("The chosen credit or licence")
        self.title_list = QListWidget()
        self.title_list.setAccessibleName("Credits and licences")
        self.title_list.setFixedWidth(190)
        self.title_list.addItems(list(self._notices))
        self.title_list.currentTextChanged.connect(self._show_notice)
        self.title_list.setCurrentRow(0)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)

        body = QHBoxLayout()
        body.addWidget(self.title_list)
        body.addWidget(self.notice_view)
        layout = QVBoxLayout(self)
        layout.setSpacing(12)
        layout.addLayout(_heading())
        layout.addLayout(body)
        layout.addWidget(buttons)

    def _show_notice(self, title: str) -> None:
        self.notice_view.setPlainText(self._notices[title])


def _heading() -> QHBoxLayout:
    """The app's icon, beside its name and version."""
    icon = QLabel()
    icon.setPixmap(QIcon(str(_UI_FOLDER / "icon.svg")).pixmap(64))
    title = QLabel(f"Fit Explorer {__version__}")
    title.setStyleSheet("font-size: 22px; font-weight: 600")
    subtitle = QLabel(f"Made with Qt {qVersion()} and the data, fonts and libraries below.")

    titles = QVBoxLayout()
    titles.setSpacing(2)
    titles.addWidget(title)
    titles.addWidget(subtitle)
    heading = QHBoxLayout()
    heading.addWidget(icon)
    heading.addLayout(titles, stretch=1)
    return heading


def show_about(parent: QWidget | None) -> AboutDialog:
    """Open the box, and return at once."""
    dialog = AboutDialog(parent)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.open()
    return dialog
