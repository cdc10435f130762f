"""What must hold after every action. Above all, the window shows what a fresh fit would."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np

from explorer.core.figures import TextTable
from explorer.core.formatting import NO_NUMBER
from explorer.files import scenes
from explorer.ui.paint.still_report import for_picture
from explorer.worker.engine import Engine
from tests.ui.random_user import support_vectors
from tests.ui.random_user.comparison import differing_parts, parts_of

# Where one of these solvers gives up short of the optimum depends on where it started.
_WARM_STARTED_LABS = {"logistic", "svm"}


class Checks:
    def __init__(self, driver):
        self.driver = driver
        self.session = driver.session
        self.compared = Counter()  # the parts that matched a fresh fit's, by kind
        self.undetermined = Counter()  # what could not be compared, by reason
        self.seen = Counter()  # how often each view, and each state such as a hold-out, was checked
        self._history = self.session.history
        self._first_document = self.session.document
        self.reopened = None  # the last document, as its file would give it back
        self._reopened_from = None
        self._fresh_report = None
        self._fresh_for = ()

    def check_window(self):
        session = self.session
        assert not self.driver.faults, self.driver.faults[0]
        assert not session.history.in_gesture
        if session.history is not self._history:  # another document has been opened
            self._history = session.history
            self._first_document = session.document
        assert self.driver.window.readout_strip.readouts == session.visible_readouts
        for readout in session.visible_readouts:
            assert readout.text != NO_NUMBER, readout
        for text in _texts(session.report):
            assert not re.search(r"\b(nan|inf)\b", text, re.IGNORECASE), text
        self._compare_with_fresh_fit(self._report_on_show())
        self._count_seen()
        if session.document is not self._reopened_from:
            self._reopened_from = session.document
            self.reopened = scenes.decode(scenes.encode(session.document))
        assert self.reopened.scene.work == session.document.scene.work

    def check_undo_and_redo(self):
        session = self.session
        last_document = session.document
        steps = 0
        while session.history.can_undo:
            session.undo()
            steps += 1
        assert session.document.work == self._first_document.work
        for _ in range(steps):
            session.redo()
        assert session.document.work == last_document.work
        session.load(session.document)
        self.driver.settle()
        self.check_window()

    def _count_seen(self):
        scene = self.session.scene
        states = {
            "comparison": scene.comparison,
            "hold-out": scene.points.test.any(),
            "table": scene.points.link,
            "presenting": self.session.theme.large,
        }
        self.seen.update([*map(str, scene.panels), *filter(states.get, states)])

    def _report_on_show(self):
        """The last report, with the figures that the views really hold."""
        report = self.session.report
        plots = self.driver.window.plot_area.plots
        figures = {view: plot.figure for view, plot in plots.items() if plot.isVisible()}
        return replace(report, figures={**report.figures, **figures})

    def _fresh_fit(self):
        """Many actions leave the scene as it was, and then the last one serves again."""
        subject = self.session.scene, self.session.draw_context
        if subject != self._fresh_for:
            self._fresh_for = subject
            self._fresh_report, _ = Engine().report(*subject)
        return self._fresh_report

    def _compare_with_fresh_fit(self, shown):
        fresh = self._fresh_fit().with_digits(self.session.theme.digits)
        if fresh.status == "unconverged" and self.session.scene.lab_name in _WARM_STARTED_LABS:
            self.undetermined["unconverged fit"] += 1
            return
        if self.session.theme.large:
            shown = for_picture(shown, handles=True)
            fresh = for_picture(fresh, handles=True)
        assert shown.status == fresh.status, (shown.message, fresh.message)
        if svm_fits := support_vectors.solved_fits(self.session.scene):
            shown, fresh = self._compare_support_vectors(shown, fresh, svm_fits)
        shown_parts = parts_of(shown)
        fresh_parts = parts_of(fresh)
        differing = differing_parts(shown_parts, fresh_parts)
        assert not differing, "\n".join(
            f"{name} differs.\nShown: {shown_parts.get(name)!s:.900}\n"
            f"Fresh: {fresh_parts.get(name)!s:.900}"
            for name in sorted(differing)
        )
        self.compared.update(part.kind for part in fresh_parts.values())

    def _compare_support_vectors(self, shown, fresh, fits):
        """Returns the two reports without whatever the optimum leaves undetermined."""
        borderline = np.vstack([support_vectors.borderline_points(fit) for fit in fits])
        support_vectors.check_rings(shown, fresh, borderline)
        if support_vectors.counts_support_vectors(fresh):
            support_vectors.check_count(shown, fresh, borderline)
            support_vectors.check_sum_of_alphas(shown, fresh)
        if len(borderline):
            self.undetermined["borderline support vector"] += 1
            shown, fresh = map(support_vectors.without_rings, (shown, fresh))
        else:
            self.compared["support vectors"] += 1
        if len(borderline) or not all(map(support_vectors.alphas_are_unique, fits)):
            self.undetermined["α"] += 1
            shown, fresh = map(support_vectors.without_alphas, (shown, fresh))
        else:
            self.compared["α"] += 1
        return shown, fresh


def _texts(report):
    """The app's own words and numbers, without the names that the user has typed."""
    texts = [report.message, *(readout.text for readout in report.readouts)]
    for figure in report.figures.values():
        texts.append(figure.note)
        for mark in figure.marks:
            texts.append(getattr(mark, "text", ""))
            texts.extend(getattr(mark, "texts", ()))
        tables = [block for line in figure.tables for block in line if isinstance(block, TextTable)]
        for table in tables:
            first = 1 if table.header else 0
            texts.extend(cell for row in table.cells[first:] for cell in row[first:])
    return [text for text in texts if not text.startswith(("'", "nan:", "inf:"))]
