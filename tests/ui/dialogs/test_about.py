import re
import tomllib
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

from explorer import __version__
from explorer.ui.app import application
from explorer.ui.dialogs.about import LIBRARIES, libraries, notices, show_about

ROOT = Path(__file__).parents[3]


def test_every_dependency_is_listed():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    names = {re.split(r"[^\w.-]", line)[0] for line in project["dependencies"]}
    assert names == {*LIBRARIES, "PySide6-Essentials"}


def test_every_library_has_a_notice():
    assert set(libraries()) <= set(notices())


@pytest.mark.parametrize(
    ("title", "words"),
    [
        ("Data sets", "Anscombe"),
        ("Qt", "GNU LESSER GENERAL PUBLIC LICENSE"),
        ("Qt", "GNU GENERAL PUBLIC LICENSE"),
        ("Inter", "OFL-1.1"),
        ("DejaVu", "Bitstream"),
        ("STIX", "PERMISSION & CONDITIONS"),
        ("numpy", "NumPy Developers"),
        ("contourpy", "Redistribution and use"),
        ("ziafont", "Permission is hereby granted"),
        ("latex2mathml", "Permission is hereby granted"),
        ("latex2mathml", "LaTeX Project Public License"),
    ],
)
def test_a_notice_holds_its_terms(title, words):
    assert words in notices()[title]


def test_choosing_a_title_shows_its_licence(qtbot):
    application()
    parent = QWidget()
    qtbot.addWidget(parent)
    dialog = show_about(parent)
    labels = dialog.findChildren(QLabel)
    assert f"Fit Explorer {__version__}" in [label.text() for label in labels]
    assert any(not label.pixmap().isNull() for label in labels)
    assert "penguins.csv" in dialog.notice_view.toPlainText()

    qtbot.keyClick(dialog.title_list, Qt.Key.Key_Down)
    assert "LESSER GENERAL PUBLIC" in dialog.notice_view.toPlainText()

    with qtbot.waitSignal(dialog.finished):
        qtbot.keyClick(dialog, Qt.Key.Key_Escape)
