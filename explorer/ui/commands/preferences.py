"""The View menu's choices about the window itself: the sidebar, digits and motion."""

from PySide6.QtCore import QSettings

from explorer.ui.commands.command import Command, Menu, MenuEntry, WindowParts
from explorer.ui.session import Session
from explorer.ui.transition import reduced_motion, set_reduced_motion

DIGIT_CHOICES = (3, 4, 6, 10)


def preference_entries(parts: WindowParts) -> list[MenuEntry]:
    session = parts.session
    return [
        Command(
            "sidebar",
            "Side&bar",
            parts.sidebar.toggle,
            keys="Ctrl+B",
            icon="sidebar",
            help="Fold the settings away, or bring them back.",
            checked=lambda: not parts.sidebar.isHidden(),
        ),
        Menu("D&igits", [_digits_command(session, digits) for digits in DIGIT_CHOICES]),
        Command(
            "reduced-motion",
            "&Reduced motion",
            lambda: set_reduced_motion(not reduced_motion()),
            checked=reduced_motion,
        ),
    ]


def _digits_command(session: Session, digits: int) -> Command:
    def choose() -> None:
        QSettings().setValue("digits", digits)
        session.set_theme(digits=digits)

    title = f"{digits} digits"
    return Command(
        f"digits-{digits}", title, choose, checked=lambda: session.theme.digits == digits
    )
