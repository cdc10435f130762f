"""`fit-explorer fit`, from launch to exit, against the script that one would write instead."""

import json
import tempfile
from functools import partial
from pathlib import Path

import numpy as np

from tests.benchmarks import children
from tests.benchmarks.rows import Row
from tests.benchmarks.tables import table_text
from tests.benchmarks.timing import side_by_side

_READ = (
    "import sys, numpy as np; rows = np.loadtxt(sys.argv[1], delimiter=',', skiprows=1);"
    "xy, labels = rows[:, :2], rows[:, 2];"
)
_LINE = "print(np.polyfit(*xy.T, 1)[::-1].tolist())"
_SCORES = ".fit(xy, labels).decision_function(xy).tolist())"
# The lab with its options, the peer, the answer to compare, and how near its median must be.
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
        path, run = Path(folder, "points.csv"), partial(children.output, folder)
        for count in (1000,) if quick else (100, 10_000):
            path.write_bytes(table_text("classes as numbers", count, seed))
            for command, script, key, within in COMMANDS:
                lab, *options = command.split()
                both = (
                    partial(run, "-m", "explorer", "fit", lab, path, "--json", *options),
                    partial(run, "-W", "ignore", "-c", _READ + script, path),
                )
                if count < 10_000:
                    side_by_side(*both, 1)  # writes the bytecode
                (ours, answer), (peer, right) = side_by_side(*both, 1)
                gaps = np.abs(np.subtract(json.loads(answer)[key], json.loads(right)))
                name = "NumPy" if script == _LINE else "scikit-learn"
                agrees = np.median(gaps) < within
                yield Row(f"fit {command}, {count:,}", ours, peer, "ms", name, None, True, agrees)
