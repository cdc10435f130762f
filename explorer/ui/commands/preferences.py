"""The View menu's choices about the window itself: the sidebar, digits and motion."""

from functools import partial

from explorer.ui.commands.command import Command, Menu, MenuEntry, WindowParts
from explorer.ui.transition import reduced_motion, set_reduced_motion

DIGIT_CHOICES = (3, 4, 6, 10)


def preference_entries(parts: WindowParts) -> list[MenuEntry]:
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
        Menu("D&igits", [_digits_command(parts, digits) for digits in DIGIT_CHOICES]),
        Command(
            "reduced-motion",
            "&Reduced motion",
            lambda: set_reduced_motion(not reduced_motion()),
            checked=reduced_motion,
        ),
    ]


def _digits_command(parts: WindowParts, digits: int) -> Command:
    return Command(
        f"digits-{digits}",
        f"{digits} digits",
        partial(parts.set_digits, digits),
        checked=lambda: parts.session.theme.digits == digits,
    )
