import configparser
import os
import shutil
import subprocess
import sys
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import pytest

from explorer.files.scenes import SUFFIX

PACKAGING = Path(__file__).parents[1] / "packaging"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="the Linux installer")


@pytest.fixture
def script(monkeypatch):
    monkeypatch.syspath_prepend(PACKAGING)
    return import_module


def entries(kind, *places):
    return [(place, f"/from/{place}", kind) for place in places]


def test_only_the_needed_plug_ins_are_kept(script):
    needed = entries(
        "BINARY",
        "PySide6/Qt/plugins/platforms/libqxcb.so",
        "PySide6/Qt/plugins/platforms/libqoffscreen.dylib",
        "PySide6/Qt/plugins/platforms/libqcocoa.dylib",
        "PySide6/plugins/platforms/qwindows.dll",
        "PySide6/plugins/iconengines/qsvgicon.dll",
        "libxcb-cursor.so.0",
    )
    spare = entries(
        "BINARY",
        "PySide6/Qt/plugins/platforms/libqvnc.so",
        "PySide6/Qt/plugins/platformthemes/libqgtk3.so",
        "PySide6/plugins/tls/qopensslbackend.dll",
        "libstdc++.so.6",
    )
    assert script("contents").wanted(spare + needed) == needed


def test_libraries_that_nothing_loads_are_dropped(script):
    loads = {"/from/QtGui.pyd": ["QT6GUI.DLL"], "/from/Qt/Qt6Gui.dll": ["Qt6Core.dll"]}
    loads |= {"/from/Qt/Qt6Core.dll": ["Qt6Gui.dll"], "/from/Qt/Qt6Pdf.dll": ["Qt6Network.dll"]}
    needed = entries("EXTENSION", "QtGui.pyd")
    needed += entries("BINARY", "Qt/Qt6Gui.dll", "Qt/Qt6Core.dll", "python311.dll")
    spare = entries("BINARY", "Qt/Qt6Pdf.dll", "Qt/Qt6Network.dll")
    assert script("contents").linked(needed + spare, lambda path: loads.get(path, [])) == needed


def test_the_smoke_tests_workbook_is_one_that_the_app_reads(script, tmp_path):
    from explorer.files.tables import Columns, ReadOptions, read_table, table_points

    smoke = script("smoke")
    smoke.write_workbook(tmp_path / "a.xlsx")
    table = read_table((tmp_path / "a.xlsx").read_bytes(), ReadOptions())
    points = table_points(table, Columns(), "value").points
    assert points.xy.tolist() == [list(row) for row in smoke.ROWS]


@pytest.mark.parametrize("code", ["exit(3)", "import sys; sys.stderr.write('Traceback')"])
def test_the_smoke_test_fails_on_a_bad_status_or_a_traceback(script, code):
    with pytest.raises(script("layout").BuildError):
        script("smoke").run(sys.executable, "-c", code)


def test_the_smoke_test_notices_a_write_to_the_apps_folder(script, tmp_path):
    with (
        pytest.raises(script("layout").BuildError, match="wrote nothing"),
        script("smoke").read_only(tmp_path),
    ):
        tmp_path.chmod(0o700)
        (tmp_path / "cache").touch()


@pytest.mark.parametrize("name", ["installer.nsi", "fit-explorer.spec", "linux/fit-explorer.xml"])
def test_each_system_registers_the_suffix_that_scenes_have(name):
    assert SUFFIX.removeprefix(".") in (PACKAGING / name).read_text("utf-8")


def test_the_manual_states_the_oldest_macos_that_the_bundle_allows(script):
    major = script("layout").MINIMUM_MACOS.removesuffix(".0")
    manual = (PACKAGING.parent / "docs" / "install.md").read_text("utf-8")
    assert f"The app needs macOS {major} or later" in manual


def bundled(path, kind="BINARY"):
    return [(Path(path).name, str(path), kind)]


def test_a_rust_library_brings_the_notices_of_its_crates(script):
    found = script("notices").needed(bundled(find_spec("python_calamine").origin, "PYMODULE"), {})
    crates = found["Crates in python-calamine"]
    assert "Copyright (c) 2016 Johann Tuffe" in crates
    assert "== pyo3 " in crates
    assert "TERMS AND CONDITIONS FOR USE" in crates


@pytest.mark.parametrize("terms", ["MIT", "(MIT OR Apache-2.0) AND BSD-3-Clause", ""])
def test_a_crate_whose_terms_we_lack_fails_the_build(script, terms):
    crate = {"name": "novel", "version": "1.0", "licenses": [{"expression": terms}]}
    with pytest.raises(script("layout").BuildError, match="crate novel"):
        script("notices").crate_notice(crate)


@on_linux
def test_qts_icu_has_its_notice(script):
    library = next(Path(find_spec("PySide6").origin).parent.glob("Qt/lib/libicuuc*"))
    assert "Unicode, Inc." in script("notices").needed(bundled(library), {})["ICU"]


def test_a_wheel_with_no_licence_text_fails_the_build(script):
    module = bundled(find_spec("latex2mathml").origin, "PYMODULE")
    with pytest.raises(script("layout").BuildError, match="latex2mathml"):
        script("notices").needed(module, {})


@pytest.mark.parametrize("name", ["libstranger.so.1", "Stranger.ttf"])
def test_a_file_of_unknown_origin_fails_the_build(script, tmp_path, name):
    with pytest.raises(script("layout").BuildError, match=name):
        script("notices").needed(bundled(tmp_path / name), {})


@pytest.fixture
def download(script, tmp_path):
    folder = tmp_path / "Télé chargements"
    (folder / "_internal").mkdir(parents=True)
    (folder / "fit-explorer").write_text("#!/bin/sh\necho started\n")
    (folder / "fit-explorer").chmod(0o755)
    script("pack").add_linux_installer(folder)
    return folder


@pytest.fixture
def home(tmp_path):
    return tmp_path / "Zoë's $5 100%"


def install(folder, home, *options):
    env = {"HOME": str(home), "PATH": os.environ["PATH"]}
    subprocess.run([folder / "install.sh", *options], env=env, check=True)


@on_linux
def test_an_install_works_without_the_download(download, home, tmp_path):
    install(download, home)
    shutil.rmtree(download)
    assert subprocess.check_output([home / ".local/bin/fit-explorer"]) == b"started\n"
    entry = configparser.ConfigParser(interpolation=None)
    entry.read(home / ".local/share/applications/fit-explorer.desktop", "utf-8")
    program = rf"{tmp_path}/Zoë's \\$5 100%%/.local/lib/fit-explorer/fit-explorer"
    assert entry["Desktop Entry"]["Exec"] == f'"{program}" %f'
    assert (home / ".local/share/icons/hicolor/scalable/apps/fit-explorer.svg").is_file()
    assert (home / ".local/share/mime/packages/fit-explorer.xml").is_file()


@on_linux
def test_an_upgrade_drops_old_files_and_the_installed_copy_can_reinstall_itself(download, home):
    app = home / ".local/lib/fit-explorer"
    install(download, home)
    (app / "_internal/old").touch()
    install(download, home)
    install(app, home)
    assert not (app / "_internal/old").exists()
    assert (app / "fit-explorer").is_file()


@on_linux
def test_uninstalling_removes_the_app_and_keeps_the_users_files(download, home):
    own = home / ".local/share/fit-explorer/recovered.fitscene"
    own.parent.mkdir(parents=True)
    own.touch()
    install(download, home)
    install(home / ".local/lib/fit-explorer", home, "--uninstall")
    assert list(home.rglob("fit-explorer*")) == [own.parent]
    assert own.exists()


@on_linux
def test_another_installations_command_is_left_alone(download, home):
    other = home / ".local/bin/fit-explorer"
    other.parent.mkdir(parents=True)
    other.write_text("from pip")
    install(download, home)
    install(download, home, "--uninstall")
    assert other.read_text() == "from pip"


def self_test(preamble):
    code = f"{preamble}\nfrom explorer.cli import main\nraise SystemExit(main(['--self-test']))"
    command = [sys.executable, "-c", code]
    return subprocess.run(command, cwd=PACKAGING.parent, capture_output=True, text=True)


def test_the_self_test_passes_from_source():
    done = self_test("")
    assert (done.returncode, done.stdout.count("ok  ")) == (0, 9), done.stdout + done.stderr


def test_the_self_test_fails_when_the_window_raises():
    done = self_test(
        "from explorer.ui.panels.formula import Formula\nFormula.paintEvent = lambda *_: 1/0"
    )
    assert done.returncode != 0
    assert "ZeroDivisionError" in done.stdout + done.stderr
    assert "formula is typeset" not in done.stdout
