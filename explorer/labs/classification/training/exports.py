"""A classifier's run for use elsewhere: as a plain loop in Python, and as a table."""

import textwrap

from explorer.labs.base import Columns
from explorer.labs.classification.fit import AnyClassifierFit
from explorer.labs.classification.script import Recipe, write_script
from explorer.labs.classification.training.run import TrainingRun
from explorer.labs.common.run_script import loop_script


def run_script(fit: AnyClassifierFit, run: TrainingRun) -> str:
    settings = run.settings
    rows = "rows" if settings.rule.batch_size else "np.arange(len(x))"
    gradient = f"    g = gradient(w, signs, {rows})\n"
    loop = loop_script(settings.rule, run.runs[0], run.rate, gradient, averages=settings.averages)
    source = (
        f"{run.learners[0].script().strip()}\n\n\n"
        "def train(signs):\n"
        "    w = start\n"
        f"{textwrap.indent(loop, '    ')}"
        "    return w\n\n\n"
        "trained = [train(np.where(classes == k, 1, -1)) for k in positives]\n\n\n"
        "def scores(z):\n"
        "    return np.array([score_with(w, z) for w in trained])"
    )
    return write_script(fit, [Recipe(source, fit.scores)])


def iterate_columns(fit: AnyClassifierFit, run: TrainingRun) -> Columns:
    """Each model's weights and objective, with a row for every step."""
    columns: Columns = {"step": range(run.last_step + 1)}
    names = fit.names_of(fit.positive_classes)
    for class_name, learner, own in zip(names, run.learners, run.runs, strict=True):
        suffix = "" if fit.is_binary else f" for {class_name}"
        paths = {suffix: own.path}
        if run.settings.averages:
            paths[f"{suffix} (average)"] = own.average
        for ending, path in paths.items():
            for name, column in zip(learner.weight_names, learner.reported(path).T, strict=True):
                columns[name + ending] = column
            columns["objective" + ending] = own.objective.value(path)
    return columns
