"""`show` as a caller sees it, with real processes."""

import os
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from tests.ui.driver import wait_for

ROOT = Path(__file__).parents[2]
CALLER = """
import os, signal, sys, explorer

def state():
    return dict(os.environ), signal.getsignal(signal.SIGINT), sys.excepthook, os.getcwd()

before = state()
assert "numpy" not in sys.modules
window = explorer.show([[0, 0], [1, 1], [2, 0]], ["no", "yes", "no"], lab="svm", c=3)
assert not window.closed
window.close()
assert state() == before and "PySide6" not in sys.modules
print(window.closed, window.points.xy.tolist(), window.y.tolist(), window.settings["c"])
"""
ENDLESS = """
import os, pathlib, time, explorer

class Endless:
    def fit(self, X, y):
        pathlib.Path({path!r}).write_text(str(os.getpid()))
        while True:
            time.sleep(0.01)

    def predict(self, X):
        pass

explorer.show([1, 2], [3, 4], model=Endless())
input()
"""


@pytest.fixture
def start(tmp_path):
    def start(source):
        home = {name: str(tmp_path) for name in ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME")}
        environment = os.environ | home | {"PYTHONPATH": str(ROOT)}
        del environment["OPENBLAS_NUM_THREADS"]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        command = [sys.executable, "-c", source]
        return subprocess.Popen(command, env=environment, cwd=tmp_path, text=True, **pipes)

    return start


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_the_caller_keeps_its_own_state_and_gets_the_points(start):
    output, errors = start(CALLER).communicate()
    assert errors == ""
    assert output == "True [[0.0, 0.0], [1.0, 1.0], [2.0, 0.0]] ['no', 'yes', 'no'] 3.0\n"


@pytest.mark.parametrize(
    "killed",
    [
        "caller",
        pytest.param("window", marks=pytest.mark.skipif(os.name != "posix", reason="needs poll")),
    ],
)
def test_an_endless_model_outlives_nothing(start, tmp_path, killed):
    path = tmp_path / "pid"
    with start(ENDLESS.format(path=str(path))) as caller:
        wait_for(lambda: path.exists() and path.read_text())
        worker = psutil.Process(int(path.read_text()))
        window = worker.parent()
        (caller if killed == "caller" else window).kill()
        wait_for(lambda: has_ended(worker) and has_ended(window))
