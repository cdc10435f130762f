"""The Help menu."""

from functools import partial

from explorer.ui.commands.command import Command, Menu, WindowParts
from explorer.ui.dialogs.help_page import show_help_page
from explorer.ui.dialogs.help_texts import GUIDE, NOTATION


def help_menu(parts: WindowParts) -> Menu:
    def about() -> None:
        from explorer.ui.dialogs.about import show_about  # its imports would slow every start

        show_about(parts.widget)

    entries = (
        Command("guide", "&Guide", partial(show_help_page, "Guide", GUIDE, parts.widget)),
        Command(
            "notation", "&Notation", partial(show_help_page, "Notation", NOTATION, parts.widget)
        ),
        Command("shortcuts", "&Shortcuts", parts.show_shortcuts, keys="F1"),
        Command("about", "&About Fit Explorer", about),
    )
    return Menu("&Help", entries)
