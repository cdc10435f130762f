"""The View menu's choices that are remembered between runs: digits and motion."""

from PySide6.QtCore import QSettings

from explorer.ui.commands.command import Command, Menu, MenuEntry
from explorer.ui.session import Session
from explorer.ui.transition import reduced_motion, set_reduced_motion

DIGIT_CHOICES = (3, 4, 6, 10)


def preference_entries(session: Session) -> list[MenuEntry]:
    return [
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
