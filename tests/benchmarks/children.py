"""Python in another process, as if installed, and with none of the user's settings."""

import os
import subprocess
import sys
from pathlib import Path


def start(folder, *arguments):
    scratch = {name: str(folder) for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME")}
    environment = os.environ | scratch | {"PYTHONPYCACHEPREFIX": str(folder)}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed program has its bytecode
    return subprocess.Popen(
        [sys.executable, *map(str, arguments)],
        cwd=Path(__file__).parents[2],
        env=environment,
        stdout=subprocess.PIPE,
        text=True,
    )


def output(folder, *arguments):
    return start(folder, *arguments).communicate()[0]
