"""Shortcuts on keyboards whose letters are not Latin, or whose digits need Shift."""

import sys

from PySide6.QtCore import QKeyCombination, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

# Each row of a US keyboard, by the Windows scan code of its first key. X11 and Wayland add 8.
_ROWS = {2: "1234567890-=", 16: "QWERTYUIOP[]", 30: "ASDFGHJKL;'", 44: "ZXCVBNM,./"}
_BY_SCAN_CODE = {
    first + offset: character
    for first, row in _ROWS.items()
    for offset, character in enumerate(row)
}
_X11_OFFSET = 8
# macOS numbers the keys in an order of its own. A space stands for a key that we do not use.
_BY_MAC_KEY_CODE = dict(enumerate("ASDFHGZXCV BQWERYT123465=97-80]OU[IP LJ'K; ,/NM."))


def us_shortcut(event: QKeyEvent) -> QKeySequence | None:
    """What the same key is on a US keyboard, if this layout has no Latin meaning for it.

    A Latin letter keeps its own meaning wherever it lies, so A is A on a French keyboard.
    """
    character = _us_character(event)
    key = event.key()
    if not character or key == ord(character):
        return None
    latin_letter = Qt.Key.Key_A <= key <= Qt.Key.Key_Z
    non_latin = 0x7F < key < Qt.Key.Key_Escape  # function keys are numbered from Escape up
    if latin_letter or (character.isalpha() and not non_latin):
        return None
    return QKeySequence(QKeyCombination(event.modifiers(), Qt.Key(ord(character))))


def _us_character(event: QKeyEvent) -> str:
    if sys.platform == "darwin":
        return _BY_MAC_KEY_CODE.get(event.nativeVirtualKey(), "").strip()
    offset = 0 if sys.platform == "win32" else _X11_OFFSET
    return _BY_SCAN_CODE.get(event.nativeScanCode() - offset, "")
