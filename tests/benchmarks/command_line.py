"""`fit-explorer fit`, from launch to exit, against the script that one would write instead."""

import json
import tempfile
from functools import partial
from pathlib import Path

import numpy as np

from tests.benchmarks.row import SpeedupRow
from tests.benchmarks.subprocesses import python_output
from tests.benchmarks.tables import table_text
from tests.benchmarks.timing import side_by_side

_READ = (
    "import sys, numpy as np; rows = np.loadtxt(sys.argv[1], delimiter=',', skiprows=1);"
    "xy, labels = rows[:, :2], rows[:, 2];"
)
_LINE = "print(np.polyfit(*xy.T, 1)[::-1].tolist())"
_SCORES = ".fit(xy, labels).decision_function(xy).tolist())"
# The lab with its options, the peer's script, the JSON key to compare, and the median's tolerance.
COMMANDS = [
    ("regression", _LINE, "weights", 1e-8),
    ("projection", _LINE, "weights", 1e-8),
    ("descent --steps 1000", _LINE, "weights", 1e-6),
    (
        "logistic",
        "from sklearn.linear_model import LogisticRegression as M; print(M(tol=1e-9)" + _SCORES,
        "decision",
        1e-3,
    ),
    (
        "svm --kernel gaussian --sigma2 1",
        "from sklearn.svm import SVC; print(SVC(gamma=0.5)" + _SCORES,
        "decision",
        0.02,
    ),
    (
        "network",
        "from sklearn.neural_network import MLPClassifier as M; print(M((6,), 'tanh', alpha=0.03,"
        "solver='lbfgs', random_state=0).fit(xy, labels).score(xy, labels))",
        "accuracy",
        0.05,
    ),
]


def rows(seed, quick):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "points.csv")
        counts = [1000] if quick else [100, 10_000]
        for count in counts:
            path.write_bytes(table_text("classes as numbers", count, seed))
            for command, script, key, tolerance in COMMANDS:
                lab, *options = command.split()
                arguments = ["-m", "explorer", "fit", lab, path, "--json", *options]
                run_ours = partial(python_output, folder, *arguments)
                run_peer = partial(python_output, folder, "-Wignore", "-c", _READ + script, path)
                if count == counts[0]:
                    side_by_side(run_ours, run_peer)  # writes the bytecode
                ours, peer = side_by_side(run_ours, run_peer)
                errors = np.subtract(json.loads(ours.result)[key], json.loads(peer.result))
                yield SpeedupRow(
                    f"fit {command}, {count:,}",
                    ours.ms,
                    peer.ms,
                    "NumPy" if script == _LINE else "scikit-learn",
                    goal=0.5 if lab == "regression" else None,
                    agrees=np.median(np.abs(errors)) < tolerance,
                )
