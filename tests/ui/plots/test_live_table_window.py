import gzip

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtWidgets import QApplication, QProgressDialog

from explorer.core import live_table
from explorer.core.table import Column, DataTable
from explorer.core.table_link import Choice, TableLink
from explorer.samples import generate
from explorer.samples.datasets import DATASETS
from explorer.ui.paint.axes import axis_title_rects
from explorer.ui.panels.top_bar import choose_lab
from explorer.ui.workers import reader
from tests.ui.driver import wait_for

PETS = """kind,home,height,weight,age
cat,farm,20,4,1.5
dog,<b>town</b>,50,22,NA
dog,farm,60,30,7
cat,<b>town</b>,30,9,2.5
"""


@pytest.fixture
def pets(user, tmp_path):
    path = tmp_path / "pets.csv"
    path.write_text(PETS)
    user.load(lab="logistic")
    with user.answering(lambda dialog: dialog.accept()):
        user.window.documents.open(path)
    user.settle()
    assert user.session.points.xy.tolist() == [[20, 4], [50, 22], [60, 30], [30, 9]]
    return user


def click_axis_name(user, axis):
    layout = user.canvas.figure_layout
    rect = axis_title_rects(layout.figure, layout.plot_rect, user.session.theme)[axis]
    user.click(rect.center().toPoint())
    return QApplication.activePopupWidget()


def bar_menu(user, button):
    button.menu().popup(button.mapToGlobal(QPoint()))
    return button.menu()


def test_an_axis_name_chooses_a_column_in_one_undo_step(pets):
    pets.click((25, 20))
    before = pets.session.points
    pets.choose(click_axis_name(pets, 1), "age")
    assert pets.session.points.xy.tolist() == [[20, 1.5], [60, 7], [30, 2.5]]
    assert pets.session.scheduler.answered.scene.points is pets.session.points
    assert (
        "Left out for a gap: 1 row. Kept until you go back: 1 added point." in pets.session.notice
    )
    pets.command("undo")
    assert pets.session.points is before
    pets.choose(click_axis_name(pets, 0), "weight")
    assert pets.session.points.xy.tolist() == before.xy[:, ::-1].tolist()


def test_the_label_and_the_rows_are_chosen_above_the_canvas(pets):
    bar = pets.window.top_bar.table_bar
    pets.choose(bar_menu(pets, bar.column_buttons["label"]), "home")
    assert pets.session.points.classes.tolist() == [1, 0, 1, 0]
    menu = bar_menu(pets, bar.rows_button)
    pets.choose(menu, "kind")
    wait_for(lambda: QApplication.activePopupWidget() is not menu)
    pets.choose(QApplication.activePopupWidget(), "dog")
    assert pets.session.points.xy.tolist() == [[50, 22], [60, 30]]
    assert bar.rows_button.text() == "Rows: dog (2) ▾"


def test_hovering_shows_the_row_as_plain_text(pets):
    card = pets.window.plot_area.row_card
    pets.move((50, 22))
    assert card.isVisible() and card.textFormat() == Qt.TextFormat.PlainText
    assert card.text().splitlines()[:3] == ["Line 3", "kind: dog", "home: <b>town</b>"]
    assert card.x() > pets.canvas.mapTo(pets.window, pets.canvas.rect().topRight()).x()
    pets.move((25, 25))
    assert not card.isVisible()


def test_a_box_that_starts_on_a_point_selects_and_moves_nothing(pets):
    before = pets.session.points
    pets.command("box")
    pets.drag(pets.pixel((20, 4)) + QPoint(-2, 2), (55, 25))
    assert pets.session.points is before
    assert pets.session.selection.tolist() == [0, 1, 3]
    pets.drag(pets.pixel((30, 9)) + QPoint(-2, 2), (55, 25))
    assert pets.session.points is before
    assert pets.session.selection.tolist() == [1, 3]


def test_a_moved_point_is_marked_and_put_back_but_a_slip_moves_nothing(pets):
    def marked():
        marks = pets.canvas.figure_layout.figure.marks
        return sum(len(mark.positions) for mark in marks if mark.legend == "edited")

    start = pets.pixel((50, 22))
    pets.drag(start, start + QPoint(2, 1))
    assert not pets.session.history.can_undo
    pets.drag(start, (40, 25))
    assert marked() == 1
    assert pets.window.top_bar.table_bar.changes_label.text() == "1 edited"
    pets.choose(pets.right_click((40, 25)), "Put back")
    assert pets.session.points.xy[1].tolist() == [50, 22]
    assert marked() == 0


def test_locked_points_stay_as_they_are(pets):
    pets.push(pets.window.top_bar.table_bar.lock_box)
    locked = pets.session.points
    for tool in ("add", "brush", "erase", "relabel", "box"):
        pets.command(tool)
        pets.command("select-all")
        pets.drag((50, 22), (40, 25))
    pets.command("select-all")
    for command in ("delete", "jitter", "resample", "class-1"):
        pets.command(command)
    assert pets.session.points is locked
    assert "locked" in pets.session.notice


def test_the_point_table_shows_lines_and_the_other_columns(pets):
    pets.command("table")
    model = pets.window.table_dock.widget().model()
    assert model.headerData(1, Qt.Orientation.Vertical) == "3"
    assert [model.index(1, column).data() for column in (5, 6)] == ["<b>town</b>", "missing"]
    assert not model.setData(model.index(1, 5), "3")


def test_a_long_read_can_be_cancelled(pets, tmp_path, monkeypatch):
    monkeypatch.setattr(reader, "_QUIET_MS", 0)
    path = tmp_path / "long.csv.gz"
    path.write_bytes(gzip.compress(b"1,2\n" * 150_000))
    before = pets.session.points
    cancelled = []

    def cancel():
        if isinstance(dialog := QApplication.activeModalWidget(), QProgressDialog):
            cancelled.append(dialog.close())

    timer = QTimer(interval=1, timeout=cancel)
    timer.start()
    pets.window.documents.open(path)
    timer.stop()
    assert cancelled and pets.session.points is before
    assert not pets.dismiss()


def open_text(user, path, text):
    path.write_text(text)
    with user.answering(lambda dialog: dialog.accept()):
        user.window.documents.open(path)
    user.settle()


def test_two_outcomes_open_as_one_feature_and_keep_their_numbers_in_a_regression(user, tmp_path):
    open_text(user, tmp_path / "t.csv", "hours,grade\n1.5,3\n2,3\n3,8\n4,3\n5,8\n6,8\n")
    assert user.session.scene.lab_name == "logistic" and user.session.points.one_feature
    choose_lab(user.session, "regression")
    user.settle()
    assert user.session.points.xy[:, 1].tolist() == [3, 3, 8, 3, 8, 8]
    choose_lab(user.session, "svm")
    user.settle()
    assert user.session.points.one_feature


def test_a_class_column_waits_for_the_classifiers_which_scale_its_features(user, tmp_path):
    open_text(user, tmp_path / "t.csv", "a,b,c,Outcome\n1,2,300,0\n2,1,950,0\n3,5,10,1\n4,7,70,1\n")
    assert user.session.scene.lab_name == "regression" and not user.session.scene.lab.scale
    choose_lab(user.session, "logistic")
    user.settle()
    assert user.session.points.classes.tolist() == [0, 0, 1, 1]
    assert user.session.scene.lab.scale


def test_undoing_a_drag_asks_for_one_report(user):
    points = generate("moons", size=1000)
    user.load(points, lab="svm", scale=True)
    start = user.pixel(points.xy[0])
    user.drag(start, start + QPoint(12, 0))
    reports = []
    user.session.scheduler.reported.connect(lambda report: reports.append(report.progress))
    user.command("undo")
    assert reports.count(1) == 1


def test_a_scattered_selection_is_shared_whole_with_the_point_table(user):
    user.load(generate("moons", size=600))
    user.command("table")
    table = user.window.table_dock.widget()
    user.session.select(range(0, 600, 2))
    index = table.model().index(599, 0)
    table.scrollTo(index)
    user.drag(
        table.visualRect(index).center(),
        widget=table.viewport(),
        modifier=Qt.KeyboardModifier.ControlModifier,
    )
    assert user.session.selection.tolist() == [*range(0, 600, 2), 599]


def test_a_second_feature_leaves_the_target_as_it_was(user, tmp_path):
    open_text(user, tmp_path / "t.csv", "size,age,price\n10,3.5,200\n25,1.5,450.5\n30,8,500\n")
    session = user.session
    session.edit(session.scene.with_edit(session.points.changed((0, 1), xy=210)))
    session.edit(session.scene.with_settings({"target": "value"}))
    user.settle()
    assert session.points.xy.tolist() == [[10, 3.5], [25, 1.5], [30, 8]]
    assert session.points.values.tolist() == [210, 450.5, 500]
    buttons = user.window.top_bar.table_bar.column_buttons
    assert [buttons[part].text() for part in ("y", "value")] == ["x₂: age ▾", "y: price ▾"]

    user.choose(bar_menu(user, buttons["value"]), "size")
    assert (session.points.x_name, session.points.value_name) == ("price", "size")
    user.choose(bar_menu(user, buttons["x"]), "size")
    assert (session.points.x_name, session.points.value_name) == ("size", "price")
    session.edit(session.scene.with_settings({"target": "height"}))
    user.settle()
    assert session.points.xy.tolist() == [[10, 210], [25, 450.5], [30, 500]]


def test_new_points_join_the_classes_that_a_filter_leaves(user):
    user.load(DATASETS["penguins"].load(), lab="logistic")
    menu = bar_menu(user, user.window.top_bar.table_bar.rows_button)
    for title in ("species", "All but"):
        user.choose(menu, title)
        wait_for(lambda menu=menu: QApplication.activePopupWidget() is not menu)
        menu = QApplication.activePopupWidget()
    user.choose(menu, "Adelie")
    user.settle()
    left, _, bottom, top = user.session.scene.bounds
    user.click((left + 2, 0.3 * bottom + 0.7 * top))
    user.click((left + 2, 0.1 * bottom + 0.9 * top), button=Qt.MouseButton.RightButton)
    points = user.session.points
    added = [points.class_names[index] for index in points.classes[~points.from_table]]
    assert added == ["Chinstrap", "Gentoo"]


def test_a_narrow_bar_shortens_its_words_and_cuts_nothing_off(user):
    points = DATASETS["penguins"].load()
    user.load(points.changed(0, xy=[40, 20]).without(1).plus(points.take([2])), lab="logistic")
    bar = user.window.top_bar.table_bar
    assert bar.changes_label.text() == "1 edited, 1 deleted, 1 added"
    user.session.set_theme(large=True)
    user.window.resize(1024, 768)
    user.settle()
    wait_for(lambda: bar.changes_label.text() == "3 changes")
    for widget in (bar.column_buttons["x"], bar.rows_button, bar.changes_label):
        wait_for(lambda widget=widget: widget.width() >= widget.sizeHint().width(), seconds=2)


def test_an_export_says_when_it_runs_past_the_playhead(pets):
    pets.load(pets.session.points, lab="logistic", method="gd", steps=20)
    pets.session.set_view(pets.session.scene.with_view(playhead=20))
    pets.settle()
    pets.command("python")
    assert "step" not in pets.session.notice
    pets.session.set_view(pets.session.scene.with_view(playhead=3))
    pets.settle()
    pets.command("python")
    assert "runs to step 20" in pets.session.notice


def test_a_second_feature_that_is_also_the_label_survives_a_look_at_a_classifier(user):
    houses = DataTable(
        (
            Column("area", np.array([50.0, 60, 80, 90, 120])),
            Column("rooms", np.array([2.0, 3, 2, 5, 5])),
            Column("price", np.array([100.0, 130, 150, 220, 260])),
        ),
        lines=np.arange(5, dtype=np.int32),
    )
    points = live_table.points_of(TableLink.to(houses, Choice(x=0, y=1, label=1, value=2)))
    user.load(points, target="value")
    for lab in ("logistic", "regression"):
        choose_lab(user.session, lab)
        user.settle()
        assert user.session.points.one_feature == (lab == "logistic")
    assert user.session.points.xy.tolist() == points.xy.tolist()
    assert user.session.points.values.tolist() == points.values.tolist()


def test_another_label_drops_the_fits_pinned_for_the_old_one(user):
    user.load(DATASETS["penguins"].load())
    user.session.edit(user.session.scene.with_ghost())
    choose_lab(user.session, "logistic")
    user.session.edit(user.session.scene.with_ghost())
    user.choose(bar_menu(user, user.window.top_bar.table_bar.column_buttons["label"]), "sex")
    assert [ghost.lab.name for ghost in user.session.scene.ghosts] == ["regression"]
    assert "pinned" in user.session.notice


def test_a_regression_says_which_rows_the_label_costs_it(user):
    user.load(DATASETS["penguins"].load(), lab="logistic")
    user.choose(bar_menu(user, user.window.top_bar.table_bar.column_buttons["label"]), "sex")
    choose_lab(user.session, "regression")
    lost = len(user.session.points.link.table) - len(user.session.points)
    assert user.session.notice.endswith(f"“sex”, the classifiers' label: {lost} rows.")


def test_one_feature_is_not_predicted_from_its_own_label(pets):
    choice = Choice(x=2, y=None, label=0, value=0)
    pets.load(live_table.with_choice(pets.session.points, choice), target="value")
    assert pets.session.report.status == "no-features"
    assert pets.session.report.offer.settings == {"target": "height"}


@pytest.mark.parametrize(
    ("name", "cells"), [("Listing ID", (104, 311, 207)), ("zip", (90, 31, 12)), ("n", (1, 2, 3))]
)
def test_an_id_is_not_taken_as_the_second_feature(user, tmp_path, name, cells):
    text = "{},size,age,price\n{},10,3,200\n{},25,1,450.5\n{},30,8,500\n".format(name, *cells)
    open_text(user, tmp_path / "t.csv", text)
    session = user.session
    session.edit(session.scene.with_settings({"target": "value"}))
    assert (session.points.x_name, session.points.y_name) == ("size", "age")


def test_a_digit_relabels_the_selection_only_where_classes_are_on_show(pets):
    pets.keys("Ctrl+1", "Ctrl+A", "2")
    assert pets.session.points.classes.tolist() == [0, 1, 1, 0]
    pets.keys("Ctrl+4", "Ctrl+A", "2")
    assert pets.session.points.classes.tolist() == [1, 1, 1, 1]


def point_table_titles(user):
    table = user.window.table_dock.widget()
    model = table.model()
    shown = (column for column in range(model.columnCount()) if not table.isColumnHidden(column))
    return [model.headerData(column, Qt.Orientation.Horizontal) for column in shown]


def test_the_point_table_shows_the_label_once_and_by_its_name(pets, tmp_path):
    pets.command("table")
    assert point_table_titles(pets) == ["height", "weight", "kind", "test", "home", "age"]
    pets.session.mark_saved()
    open_text(pets, tmp_path / "t.csv", "hours,passed\n1.5,0\n2,0\n3,1\n4,0\n5,1\n6,1\n")
    assert pets.session.points.one_feature
    assert point_table_titles(pets) == ["hours", "passed", "test"]
    pets.load(generate("line", 5))
    assert point_table_titles(pets) == ["x", "y", "class", "value", "test"]


def test_a_regression_on_one_feature_names_the_label_as_its_y(user, tmp_path):
    open_text(user, tmp_path / "t.csv", "hours,passed\n1.5,0\n2,0\n3,1\n4,0\n5,1\n6,1\n")
    button = user.window.top_bar.table_bar.column_buttons["y"]
    assert button.text() == "x₂: none ▾"
    user.keys("Ctrl+1")
    assert button.text() == "y: passed ▾"
