"""How the random user answers whatever dialog opens."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import (
    QApplication,
    QFileDialog,
    QInputDialog,
    QMessageBox,
    QProgressDialog,
    QSpinBox,
)

from explorer.files.scenes import SUFFIX
from explorer.ui.dialogs.generate import GenerateDialog
from explorer.ui.io.picture_options import SizeDialog
from explorer.ui.teaching.browser import LessonBrowser
from explorer.ui.teaching.editor.library import StepLibrary
from explorer.ui.teaching.overview import Overview
from tests.ui.driver import name_file
from tests.ui.random_user.actions import TYPED_TEXTS

_CANCEL_CHANCE = 0.2
_PICTURE_SIDES = [0, 333, 900]


class DialogAnswerer:
    def __init__(self, folder, random):
        self.folder = folder
        self.random = random
        self.timer = QTimer(interval=2, timeout=self._answer)

    def _answer(self):
        dialog = QApplication.activeModalWidget()
        if dialog is None or isinstance(dialog, QProgressDialog):
            return
        if isinstance(dialog, QMessageBox):
            self._answer_message(dialog)
        elif isinstance(dialog, QFileDialog):
            self._choose_file(dialog)
        elif self.random.random() < _CANCEL_CHANCE:
            dialog.reject()
        else:
            self._fill_in(dialog)
            dialog.accept()
            if dialog.isVisible():  # it refused what was typed
                dialog.reject()

    def _answer_message(self, box):
        if box.objectName() == "fault":
            traceback = box.detailedText()
            box.reject()
            raise AssertionError(traceback)
        self.random.choice(box.buttons()).click()

    def _choose_file(self, dialog):
        dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
        saved_scene = self.folder / f"file{SUFFIX}"
        if dialog.fileMode() == QFileDialog.FileMode.Directory:
            name_file(dialog, self.folder / "returned")
        elif dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave:
            name_file(dialog, self.folder / f"file.{dialog.defaultSuffix()}")
        elif saved_scene.exists():
            name_file(dialog, saved_scene)
        else:
            dialog.reject()

    def _fill_in(self, dialog):
        if isinstance(dialog, GenerateDialog):
            self._choose_item(dialog.shape_box)
            name = self.random.choice([name for name in dialog.number_controls if name != "size"])
            slider = dialog.number_controls[name].slider
            slider.setValue(self.random.randint(0, slider.maximum()))
        elif isinstance(dialog, LessonBrowser):
            self._choose_item(dialog.chapter_tabs)
        elif isinstance(dialog, Overview):
            dialog.tile_list.setCurrentRow(self.random.randrange(dialog.tile_list.count()))
        elif isinstance(dialog, StepLibrary):
            self.random.choice(dialog.lesson_items).setCheckState(0, Qt.CheckState.Checked)
        elif isinstance(dialog, SizeDialog):
            for box in dialog.findChildren(QSpinBox):
                box.setValue(self.random.choice(_PICTURE_SIDES))
        elif isinstance(dialog, QInputDialog) and not dialog.comboBoxItems():
            dialog.setTextValue(self.random.choice(TYPED_TEXTS))

    def _choose_item(self, widget):
        widget.setCurrentIndex(self.random.randrange(widget.count()))
