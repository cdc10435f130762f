"""`fit-explorer fit`, from launch to exit, against the script that one would write instead."""

import json
import tempfile
from functools import partial
from pathlib import Path

import numpy as np

from explorer.files import scenes
from tests.assignment import assignment, done_by
from tests.benchmarks.row import Row, SpeedupRow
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
_CLASS_SIZE = 300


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


def homework_rows(seed, quick):
    """Each against the least that its command can do, which is mostly starting up."""
    with tempfile.TemporaryDirectory() as folder:
        lesson = Path(folder, "lesson.fitscene")
        scenes.save(lesson, assignment())
        returned = [Path(folder, f"{index}.fitscene") for index in range(_CLASS_SIZE)]
        slopes = np.random.default_rng(seed).normal(1, 0.1, _CLASS_SIZE).tolist()
        for path, slope in zip(returned, slopes, strict=True):
            scenes.save(path, done_by(f"Student {path.stem}", line=(0.1, slope)))
        command = partial(python_output, folder, "-m", "explorer")
        mark = partial(command, "mark", "--json", lesson)
        mark(returned[0])  # writes the bytecode
        ours, peer = side_by_side(partial(mark, *returned), partial(mark, returned[0]))
        agrees = sum(row["score"] is not None for row in json.loads(ours.result)) == _CLASS_SIZE
        yield Row(f"marking {_CLASS_SIZE} files", ours.ms, peer.ms, "one file", agrees=agrees)

        pdf = Path(folder, "lesson.pdf")
        render = partial(command, "render", lesson, "-o")
        render_one = partial(render, Path(folder, "step.pdf"))
        render_one()
        ours, peer = side_by_side(partial(render, pdf, "--handout"), render_one)
        name = f"a handout of {len(assignment().lesson.steps)} steps"
        yield Row(name, ours.ms, peer.ms, "one step", agrees=pdf.exists())
