"""The Data menu."""

from functools import partial

from explorer.samples import DATASETS
from explorer.ui import editing, hold_out
from explorer.ui.commands.command import Command, Menu, WindowParts
from explorer.ui.dialogs.generate import GenerateDialog
from explorer.ui.dialogs.messages import run_dialog
from explorer.ui.dialogs.names import NamesDialog
from explorer.ui.resampler import Resampler

_TEST_PERCENTAGES = (0, 10, 20, 25, 30, 40, 50)


def data_menu(parts: WindowParts) -> Menu:
    session = parts.session

    def generate() -> None:
        run_dialog(GenerateDialog(session, parts.widget))

    def rename() -> None:
        run_dialog(NamesDialog(session, parts.widget))

    resample = Resampler(session)
    clear = partial(editing.clear, session)
    datasets = [
        Command(
            name, dataset.title, partial(parts.documents.load_dataset, dataset), edits_points=True
        )
        for name, dataset in DATASETS.items()
    ]
    shares = [
        Command(
            f"hold-out-{percent}",
            f"{percent}% of the points" if percent else "&None",
            partial(hold_out.hold_out_share, session, percent / 100),
            enabled=parts.has_points,
            edits_points=True,
        )
        for percent in _TEST_PERCENTAGES
    ]
    entries = (
        Command("generate", "&Generate points…", generate, keys="Ctrl+D", edits_points=True),
        Command(
            "resample",
            "&Resample the noise",
            resample,
            keys="N",
            enabled=parts.has_points,
            edits_points=True,
        ),
        Command(
            "hold-out",
            "&Hold out or reshuffle test points",
            partial(hold_out.hold_out_or_reshuffle, session),
            keys="Shift+T",
            help=hold_out.HELP,
            enabled=parts.has_points,
            edits_points=True,
        ),
        Menu("Test &share", shares),
        Command(
            "table",
            "&Table of points",
            parts.table_dock.toggle,
            keys="Ctrl+T",
            icon="table",
            checked=parts.table_dock.isVisible,
        ),
        Command("names", "&Name the classes and axes…", rename, edits_points=True),
        Command("clear", "&Clear all points", clear, enabled=parts.has_points, edits_points=True),
        Menu("Real &data", datasets),
    )
    return Menu("&Data", entries)
