"""The Data menu."""

from functools import partial

from explorer.samples import DATASETS
from explorer.ui import editing
from explorer.ui.commands.command import Command, Menu, WindowParts
from explorer.ui.dialogs.generate import GenerateDialog
from explorer.ui.dialogs.messages import run_dialog
from explorer.ui.dialogs.names import NamesDialog
from explorer.ui.resampler import Resampler


def data_menu(parts: WindowParts) -> Menu:
    session = parts.session

    def generate() -> None:
        run_dialog(GenerateDialog(session, parts.widget))

    def rename() -> None:
        run_dialog(NamesDialog(session, parts.widget))

    resample = Resampler(session)
    clear = partial(editing.clear, session)
    datasets = [
        Command(name, dataset.title, partial(parts.documents.load_dataset, dataset))
        for name, dataset in DATASETS.items()
    ]
    entries = (
        Command("generate", "&Generate points…", generate, keys="Ctrl+D"),
        Command("resample", "&Resample the noise", resample, keys="N", enabled=parts.has_points),
        Command(
            "table",
            "&Table of points",
            parts.table_dock.toggle,
            keys="Ctrl+T",
            icon="table",
            checked=parts.table_dock.isVisible,
        ),
        Command("names", "&Name the classes and axes…", rename),
        Command("clear", "&Clear all points", clear, enabled=parts.has_points),
        Menu("Real &data", datasets),
    )
    return Menu("&Data", entries)
