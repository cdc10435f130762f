"""The File menu."""

from collections.abc import Iterator
from functools import partial

from explorer.files import results
from explorer.ui.commands.command import Command, DynamicMenu, Menu, Separator, WindowParts
from explorer.ui.io.documents import Documents
from explorer.ui.io.picture_options import CAPTIONS, HANDLES, NAME_MODEL
from explorer.ui.io.recent_files import recent_files


def file_menu(parts: WindowParts) -> Menu:
    documents = parts.documents
    entries = (
        Command("new", "&New", documents.new, keys="Ctrl+N"),
        Command("window", "New &window", parts.open_new_window, keys="Ctrl+Shift+N"),
        Command("open", "&Open…", documents.ask_to_open, keys="Ctrl+O"),
        Separator(),
        DynamicMenu("Open &recent", partial(_recent_commands, documents)),
        Command("save", "&Save", documents.save, keys="Ctrl+S"),
        Command("save-as", "Save &as…", documents.save_as, keys="Ctrl+Shift+S"),
        _export_menu(parts),
        Separator(),
        Command("close", "&Close", parts.widget.close, keys="Ctrl+W"),
        Command("quit", "&Quit", parts.close_all_windows, keys="Ctrl+Q"),
    )
    return Menu("&File", entries)


def _recent_commands(documents: Documents) -> Iterator[Command]:
    for path in recent_files():
        yield Command("recent", path.name, partial(documents.open, path))


def _export_menu(parts: WindowParts) -> Menu:
    exports = parts.exports
    png = partial(exports.picture, ".png")
    entries = (
        Command("png", "Picture for a slide (PNG)…", png, keys="Ctrl+E"),
        Command("svg", "Drawing (SVG)…", partial(exports.picture, ".svg")),
        Command("pdf", "Page (PDF)…", partial(exports.picture, ".pdf")),
        Command("gif", "Animation (GIF)…", exports.animation, enabled=parts.may_use_fit),
        Command(
            "handout",
            "Handout to print (PDF)…",
            exports.handout,
            help="Every step of the lesson, with or without its answers.",
            enabled=lambda: parts.session.document.lesson is not None,
        ),
        Separator(),
        Command("picture-size", "Size of pictures…", exports.choose_sizes),
        Command("captions", "Captions on pictures", CAPTIONS.toggle, checked=CAPTIONS.is_on),
        Command("handles", "Handles on pictures", HANDLES.toggle, checked=HANDLES.is_on),
        Command(
            "name-model",
            "Name the model on pictures",
            NAME_MODEL.toggle,
            help="Write the model and its settings above each exported or copied picture.",
            checked=NAME_MODEL.is_on,
        ),
        Separator(),
        Command("points", "Points (CSV)…", exports.points),
        Command(
            "predictions",
            "Predictions (CSV)…",
            partial(exports.table, "predictions.csv", results.predictions_csv),
            enabled=parts.may_use_fit,
        ),
        Command(
            "iterates",
            "Iterates (CSV)…",
            partial(exports.table, "iterates.csv", results.iterates_csv),
            enabled=lambda: parts.may_use_fit() and parts.has_playhead(),
        ),
    )
    return Menu("&Export", entries)
