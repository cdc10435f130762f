"""Every command, once. The menus, the tool strip and the shortcut sheet all come from these."""

from explorer.ui.commands.command import Menu, WindowParts
from explorer.ui.commands.data import data_menu
from explorer.ui.commands.edit import edit_menu
from explorer.ui.commands.file import file_menu
from explorer.ui.commands.help import help_menu
from explorer.ui.commands.lessons import lessons_menu
from explorer.ui.commands.view import view_menu


def menu_bar(parts: WindowParts) -> list[Menu]:
    menus = (file_menu, edit_menu, data_menu, view_menu, lessons_menu, help_menu)
    return [menu(parts) for menu in menus]
