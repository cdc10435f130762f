"""A process has one set of screens, so `two_screens.py` is run in a process of its own."""

import json
import subprocess
import sys
from pathlib import Path

_RUN = """
import sys, pytest
from PySide6.QtWidgets import QApplication
app = QApplication(["test", "-platform", "offscreen:configfile=screens.json"])
sys.exit(pytest.main(["-q", "-p", "no:cacheprovider", sys.argv[1]]))
"""


def test_presenting_on_a_projector_beside_a_laptop(tmp_path):
    screens = [
        {"name": "laptop", "x": 0, "y": 0, "width": 1440, "height": 900},
        {"name": "projector", "x": 1440, "y": 0, "width": 1280, "height": 720},
    ]
    (tmp_path / "screens.json").write_text(json.dumps({"screens": screens}))
    command = [sys.executable, "-c", _RUN, str(Path(__file__).with_name("two_screens.py"))]
    result = subprocess.run(
        command, cwd=tmp_path, capture_output=True, text=True, timeout=300, check=False
    )
    assert result.returncode == 0, result.stdout + result.stderr
