"""The look of the widgets around the plots."""

from pathlib import Path

from PySide6.QtGui import QPalette
from PySide6.QtWidgets import (
    QApplication,
    QWidget,
)

from explorer.ui.theme import Theme, font

_TICK = Path(__file__).with_name("tick.svg").as_posix()


_SHEET = """
QToolButton {{ border: 2px solid transparent; border-radius: 6px; padding: 2px; color: {ink}; }}
QToolButton:hover {{ background: {edge}; }}
QToolButton:checked {{ background: {paper}; border-color: {accent}; }}
QToolButton:focus {{ border-color: {ink}; }}
QToolButton:disabled {{ color: {frame}; }}
QToolButton::menu-indicator {{ image: none; }}
QToolButton#quiet {{ color: {muted}; padding: 0 3px; border-width: 1px; }}
QToolButton#quiet:checked {{ color: {accent}; }}
QToolButton#title {{ font-weight: 600; padding: 0; }}
QToolButton#call {{ background: {accent}; color: {paper}; font-weight: 600; padding: 3px 10px; }}
QTabBar::tab {{ padding: 8px 13px; border: none; border-bottom: 3px solid transparent;
    color: {muted}; font-weight: 600; }}
QTabBar::tab:hover, QTabBar::tab:focus {{ color: {ink}; }}
QTabBar::tab:selected {{ color: {accent}; border-color: {accent}; }}
QLabel#heading {{ color: {muted}; font-weight: 600; padding-top: 4px; }}
QLineEdit {{ border: 1px solid {edge}; border-radius: 4px; padding: 1px 3px; background: {paper}; }}
QLineEdit:focus {{ border-color: {accent}; }}
QCheckBox::indicator, QTableView::indicator {{ width: {box}px; height: {box}px;
    border: 1px solid {frame}; border-radius: 3px; background: {paper}; }}
QCheckBox::indicator:checked, QTableView::indicator:checked {{ image: url("{tick}");
    background: #1479bd; border-color: #1479bd; }}
QCheckBox::indicator:focus {{ border-color: {ink}; }}
QScrollArea {{ border: none; }}
QToolTip {{ color: {ink}; background: {paper}; border: 1px solid {edge}; padding: 5px; }}
"""


def apply_theme(window: QWidget, theme: Theme) -> None:
    role, palette = QPalette.ColorRole, QPalette(theme.colour("chrome"), theme.colour("chrome"))
    for name, parts in {
        "ink": (role.WindowText, role.Text, role.ButtonText),
        "paper": (role.Base, role.HighlightedText),
        "accent": (role.Highlight, role.Accent, role.Link),
        "frame": (role.PlaceholderText,),
        "chrome": (role.AlternateBase,),
    }.items():
        for part in parts:
            palette.setColor(part, theme.colour(name))
    for part in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, part, theme.colour("frame"))
    QApplication.setPalette(palette)
    QApplication.setFont(font(14))
    families = ", ".join(f'"{family}"' for family in font(14).families())
    window.setStyleSheet(
        f"* {{ font-family: {families}; font-size: {theme.text}px; }}"
        + _SHEET.format(**theme.roles, box=theme.text - 1, tick=_TICK)
    )
