"""The colours, fonts and style sheet of the widgets around the plots."""

from pathlib import Path

from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QApplication, QWidget

from explorer.core.roles import Role
from explorer.ui.theme import Theme, font

_TICK_PATH = Path(__file__).with_name("tick.svg").as_posix()
_APPLICATION_FONT_SIZE = 14  # pixels; a window's own style sheet enlarges it for presenting

_TEXT_ROLES = (
    QPalette.ColorRole.WindowText,
    QPalette.ColorRole.Text,
    QPalette.ColorRole.ButtonText,
)
# The parts of Qt's palette that take each of the theme's colours.
_PALETTE_ROLES: dict[Role, tuple[QPalette.ColorRole, ...]] = {
    "ink": _TEXT_ROLES,
    "paper": (QPalette.ColorRole.Base, QPalette.ColorRole.HighlightedText),
    "accent": (QPalette.ColorRole.Highlight, QPalette.ColorRole.Accent, QPalette.ColorRole.Link),
    "frame": (QPalette.ColorRole.PlaceholderText,),
    "chrome": (QPalette.ColorRole.AlternateBase,),
}

# A template for `str.format`. A field such as {ink} is that role's colour.
_STYLE_SHEET = """
* {{ font-family: {font_families}; font-size: {font_size}px; }}
QToolButton {{ border: 2px solid transparent; border-radius: 6px; padding: 2px; color: {ink}; }}
QToolButton:hover {{ background: {edge}; }}
QToolButton:checked {{ background: {paper}; border-color: {accent}; }}
QToolButton:focus {{ border-color: {ink}; }}
QToolButton:disabled {{ color: {frame}; }}
QToolButton::menu-indicator {{ image: none; }}
QToolButton#quiet {{ color: {muted}; padding: 0 3px; border-width: 1px; }}
QToolButton#quiet:checked {{ color: {accent}; }}
QToolButton#note {{ color: {frame}; padding: 0 3px; border-width: 1px; }}
QToolButton#note:checked, QToolButton#note[checkable="false"] {{ color: {accent}; }}
QToolButton#note:!focus {{ border-color: transparent; }}
QToolButton#title {{ font-weight: 600; padding: 0; }}
QToolButton#call {{ background: {accent}; color: {paper}; font-weight: 600; padding: 3px 10px; }}
QToolButton#plain:checked:!focus:!hover {{ background: transparent; border-color: transparent; }}
QToolButton#link {{ color: {accent}; font-weight: 600; padding: 3px 4px; }}
QToolButton#card {{ background: {chrome}; border-radius: 8px; }}
QToolButton#card:hover {{ border-color: {accent}; }}
QTabBar::tab {{ padding: 8px 13px; border: none; border-bottom: 3px solid transparent;
    color: {muted}; font-weight: 600; }}
QTabBar::tab:hover, QTabBar::tab:focus {{ color: {ink}; }}
QTabBar::tab:disabled {{ color: {edge}; }}
QTabBar::tab:selected {{ color: {accent}; border-color: {accent}; }}
QLabel#heading {{ color: {muted}; font-weight: 600; padding-top: 4px; }}
QLabel#title {{ font-size: {title_size}px; font-weight: 600; padding-bottom: 4px; }}
QLabel#strong {{ font-weight: 600; }}
QLabel#muted {{ color: {muted}; }}
LessonEditor QLabel#problem {{ color: {residual}; }}
LessonEditor QLabel#holds {{ color: {feature}; font-weight: 600; }}
LessonEditor QTextEdit {{ border: 1px solid {edge}; border-radius: 4px; background: {paper}; }}
LessonEditor QTextEdit:focus {{ border-color: {accent}; }}
QLineEdit {{ border: 1px solid {edge}; border-radius: 4px; padding: 1px 3px; background: {paper}; }}
QLineEdit#value {{ font-weight: 600; }}
QLineEdit#value:!focus:!hover {{ border-color: transparent; }}
QLineEdit:focus {{ border-color: {accent}; }}
QCheckBox::indicator, QTableView::indicator {{ width: {box_side}px; height: {box_side}px;
    border: 1px solid {frame}; border-radius: 3px; background: {paper}; }}
QCheckBox::indicator:checked, QTableView::indicator:checked {{ image: url("{tick_path}");
    background: #1479bd; border-color: #1479bd; }}
QCheckBox::indicator:focus {{ border-color: {ink}; }}
QMenu {{ border: 1px solid {frame}; }}
QScrollArea {{ border: none; }}
QToolTip {{ color: {ink}; background: {paper}; border: 1px solid {edge}; padding: 5px; }}
"""


def apply_theme(window: QWidget, theme: Theme) -> None:
    """Set the application's palette and font, and this window's style sheet."""
    application_font = font(_APPLICATION_FONT_SIZE)
    QApplication.setPalette(_palette(theme))
    QApplication.setFont(application_font)
    style_sheet = _STYLE_SHEET.format(
        **theme.hex_colours,
        font_families=", ".join(f'"{family}"' for family in application_font.families()),
        font_size=theme.text_size,
        title_size=theme.key_number_size,
        box_side=theme.text_size - 1,
        tick_path=_TICK_PATH,
    )
    window.setStyleSheet(style_sheet)


def _palette(theme: Theme) -> QPalette:
    background = theme.colour("chrome")
    palette = QPalette(background, background)  # Qt derives the shades of bevels from these
    for theme_role, palette_roles in _PALETTE_ROLES.items():
        for palette_role in palette_roles:
            palette.setColor(palette_role, theme.colour(theme_role))
    for palette_role in _TEXT_ROLES:
        palette.setColor(QPalette.ColorGroup.Disabled, palette_role, theme.colour("frame"))
    return palette
