"""Choosing a readout or a setting by its title, so that nobody has to know its key."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtWidgets import QMenu, QWidget

from explorer.ui.teaching.editor.draft import Draft, KeyFilter
from explorer.ui.teaching.editor.fields import Row, RowList, row_of
from explorer.ui.teaching.editor.keys import GROUPS, Key
from explorer.ui.widgets.basic import Button, ComboBox, tooltip

OnChosen = Callable[[Key], None]

_MAX_VALUE_LENGTH = 14  # characters beside a title in the menu
MAX_NAMES = 100  # more than any lab has


def open_key_menu(widget: QWidget, draft: Draft, wanted: KeyFilter, on_chosen: OnChosen) -> QMenu:
    """Open it under the widget. Each group of keys after the first is a submenu."""
    draft.update()
    keys = sorted(draft.keys(wanted).values(), key=lambda key: GROUPS.index(key.group))
    menu = QMenu(widget)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menus = {keys[0].group: menu} if keys else {}
    lists: dict[str, QMenu] = {}
    for key in keys:
        if key.group not in menus:
            menus[key.group] = menu.addMenu(key.group)
        if key.list_title and key.list_title not in lists:
            lists[key.list_title] = menus[key.group].addMenu(key.list_title)
        _add_key(lists.get(key.list_title) or menus[key.group], key, on_chosen)
    if not keys:
        menu.addAction("There is nothing to choose").setEnabled(False)
    menu.popup(widget.mapToGlobal(QPoint(0, widget.height())))
    return menu


def _add_key(menu: QMenu, key: Key, on_chosen: OnChosen) -> None:
    text = key.text if len(key.text) <= _MAX_VALUE_LENGTH else ""
    action = menu.addAction(f"{key.title}\t{text}".replace("&", "&&"), partial(on_chosen, key))
    action.setData(key.name)
    action.setToolTip(tooltip(f"{key.name}: {key.help or key.title}"))
    menu.setToolTipsVisible(True)


def key_button(title: str, draft: Draft, wanted: KeyFilter, on_chosen: OnChosen) -> Button:
    button = Button(title, kind="link")
    button.clicked.connect(lambda: open_key_menu(button, draft, wanted, on_chosen))
    return button


class KeyBox(ComboBox):
    """Shows one key by its title, and opens the menu of keys."""

    chosen = Signal(object)  # a Key, or None for the blank entry

    def __init__(
        self, name: str, draft: Draft, wanted: KeyFilter, *, prompt: str = "", blank_title: str = ""
    ) -> None:
        """It shows `prompt` until it has a key. With a `blank_title`, no key is a choice too."""
        super().__init__(name)
        self.key_name = ""
        self._draft = draft
        self._wanted = wanted
        self._blank_title = blank_title
        self._prompt = prompt or blank_title
        self.addItem(self._prompt)

    @property
    def key(self) -> Key | None:
        """None if the scene does not know it."""
        return self._draft.keys(self._wanted).get(self.key_name)

    def show_key(self, name: str) -> None:
        self.key_name = name
        key = self.key
        title = key.title if key else name or self._prompt
        self.setItemText(0, title)
        self.setToolTip(tooltip(f"{title} ({name})" if name else self.accessibleName()))

    def showPopup(self) -> None:
        menu = open_key_menu(self, self._draft, self._wanted, self._choose)
        if self._blank_title:
            menu.addAction(self._blank_title, partial(self._choose, None))

    def _choose(self, key: Key | None) -> None:
        self.show_key(key.name if key else "")
        self.chosen.emit(key)


class NameRow(Row[str]):
    def __init__(self, draft: Draft, noun: str, wanted: KeyFilter, *, of_answer: bool) -> None:
        super().__init__(draft, of_answer=of_answer)
        self._wanted = wanted
        self.key_box = KeyBox(noun, draft, wanted)
        self.key_box.chosen.connect(self.edited)
        self.first_line = row_of(self.key_box)
        self.add(self.first_line)
        self.setFocusProxy(self.key_box)

    def value(self) -> str:
        return self.key_box.key_name

    def show_value(self, value: str) -> None:
        self.key_box.show_key(value)

    def problem(self) -> str:
        return self.draft.key_problem([self.value()], self._wanted, of_answer=self.of_answer)

    def refresh(self) -> None:
        super().refresh()
        self.show_value(self.value())


class NameList(RowList[str]):
    """Some of the scene's keys, such as the numbers on show."""

    def __init__(
        self,
        draft: Draft,
        noun: str,
        wanted: KeyFilter,
        *,
        of_answer: bool = False,
        ordered: bool = False,
    ) -> None:
        def is_left(key: Key) -> bool:
            return wanted(key) and key.name not in self.value()

        button = key_button(f"+ {noun}", draft, is_left, lambda key: self.append(key.name))
        make_row = partial(NameRow, draft, noun, wanted, of_answer=of_answer)
        super().__init__(draft, make_row, button, most=MAX_NAMES, ordered=ordered)
