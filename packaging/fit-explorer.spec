# PyInstaller's recipe. Run it through build.py.
import sys
from pathlib import Path

from PyInstaller.depend.bindepend import get_imports
from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

sys.path[:0] = [SPECPATH, str(Path(SPECPATH).parent)]

import contents
import icons
import notices
from layout import APP, HERE, MINIMUM_MACOS, NAME, ROOT, SYSTEM, TITLE, VERSION, WORK

from explorer.ui.dialogs.about import libraries

datas = []
for package in ("explorer", "latex2mathml", "ziafont", "ziamath"):
    datas += collect_data_files(package)
for library in libraries():
    datas += copy_metadata(library)  # About reads their licences

found = Analysis(
    [str(ROOT / "explorer" / "__main__.py")],
    pathex=[str(ROOT)],
    datas=datas,
    hiddenimports=[
        *collect_submodules("explorer", on_error="raise"),
        *("PySide6.QtOpenGL", "PySide6.QtOpenGLWidgets"),  # pyqtgraph imports them by name
        *collect_submodules("ziafont"),
        *collect_submodules("ziamath"),
    ],
    # "Copy as Python" pastes the source of some of the labs' functions into its scripts.
    module_collection_mode={"explorer.labs": "pyz+py"},
    excludes=contents.UNUSED_MODULES,
    runtime_hooks=[str(HERE / "qt_hook.py")] if SYSTEM == "linux" else [],
)
# Start-up hooks run before the window and again before the worker.
idle = ("multiprocess", "pyside6") if SYSTEM == "linux" else ("multiprocess",)
scripts = [entry for entry in found.scripts if not any(word in entry[0] for word in idle)]
binaries, datas = contents.wanted(found.binaries), contents.wanted(found.datas)
if SYSTEM != "macos":  # a framework is a web of links that PyInstaller must keep whole
    binaries = contents.linked(binaries, lambda path: [name for name, _ in get_imports(path)])
    datas = contents.without_broken_links(datas, binaries)
datas += notices.write([*binaries, *datas, *found.pure, *scripts])
if SYSTEM == "linux":
    binaries = [contents.stripped(entry, WORK / "stripped") for entry in binaries]

archive = PYZ(found.pure)
icon = None if SYSTEM == "linux" else icons.icon()


def program(name, console):
    return EXE(archive, scripts, name=name, console=console, icon=icon, exclude_binaries=True)


programs = [program(NAME, console=SYSTEM != "macos")]
if SYSTEM == "windows":
    programs.append(program(TITLE, console=False))
folder = COLLECT(*programs, binaries, datas, name=NAME)

if SYSTEM == "macos":
    scene = "app.fit-explorer.document.scene"
    BUNDLE(
        folder,
        name=APP.name,
        icon=icon,
        version=VERSION,
        bundle_identifier="app.fit-explorer",
        info_plist={
            "LSApplicationCategoryType": "public.app-category.education",
            "LSMinimumSystemVersion": MINIMUM_MACOS,
            "NSPrincipalClass": "NSApplication",
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "Fit Explorer scene",
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [scene],
                },
                {
                    "CFBundleTypeName": "Table",
                    "CFBundleTypeRole": "Viewer",
                    "LSHandlerRank": "Alternate",
                    "LSItemContentTypes": [
                        "public.delimited-values-text",
                        "org.openxmlformats.spreadsheetml.sheet",
                    ],
                },
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": scene,
                    "UTTypeDescription": "Fit Explorer scene",
                    "UTTypeConformsTo": ["public.json"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["fitscene"]},
                }
            ],
        },
    )
