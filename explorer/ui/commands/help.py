"""The Help menu."""

from explorer.ui.commands.command import Command, Menu, WindowParts


def help_menu(parts: WindowParts) -> Menu:
    def about() -> None:
        from explorer.ui.dialogs.about import show_about  # its imports would slow every start

        show_about(parts.widget)

    entries = (
        Command("shortcuts", "&Shortcuts", parts.show_shortcuts, keys="F1"),
        Command("about", "&About Fit Explorer", about),
    )
    return Menu("&Help", entries)
