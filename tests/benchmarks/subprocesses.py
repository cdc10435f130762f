"""Python in another process, as if installed, and with none of the user's settings."""

import os
import subprocess
import sys
from pathlib import Path

_FOLDER_VARIABLES = ["XDG_CONFIG_HOME", "XDG_DATA_HOME", "PYTHONPYCACHEPREFIX"]


def start_python(folder, *arguments):
    """Its settings, data and bytecode go in `folder`."""
    environment = os.environ | dict.fromkeys(_FOLDER_VARIABLES, str(folder))
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed program has its bytecode
    return subprocess.Popen(
        [sys.executable, *map(str, arguments)],
        cwd=Path(__file__).parents[2],
        env=environment,
        stdout=subprocess.PIPE,
        text=True,
    )


def python_output(folder, *arguments):
    return start_python(folder, *arguments).communicate()[0]
