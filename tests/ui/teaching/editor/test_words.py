from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolButton

from explorer.document.captions import Case
from explorer.document.conditions import Condition
from explorer.files import scenes
from explorer.files.scenes.schema import MAX_LINES
from tests.ui.driver import type_into


def type_on(author, text):
    QTest.keyClicks(author.user.window.focusWidget(), text)
    author.user.settle()


def press_sign(author, row, name):
    buttons = row.first_line.findChildren(QToolButton)
    author.user.push(next(each for each in buttons if each.accessibleName() == name))


def test_a_newcomer_sees_three_boxes_and_tabs_through_them(author):
    assert not any(section.isVisible() for section in author.form.sections.values())
    for text in ("Look.", "Why?", "Because."):
        type_on(author, text)
        author.user.keys("Tab")
    step = author.step
    assert (step.caption, step.question, step.answer) == ("Look.", "Why?", "Because.")
    before = author.session.document
    author.user.keys("J", "R")  # typed on a button, these would jitter and reset
    assert author.session.document == before


def test_the_picker_quotes_a_number_at_the_cursor(author):
    type_on(author, "Below .")
    author.user.keys("Left", "Ctrl+I")
    author.pick("step_limit")
    assert author.step.caption == "Below {step_limit}."
    assert author.session.texts.caption == "Below 0.2."


def test_mistakes_are_flagged_and_kept_as_typed(author):
    for text, problem in [
        ("{step_limt}", "Did you mean “step_limit”?"),
        ("{best[7]}", "no “best[7]”"),
        (r"$\alhpa$", "cannot be typeset"),
        ("$x^$", "cannot be typeset"),
        (r"$ \alpha$", "outside a formula"),
    ]:
        author.write(author.fields["caption"], text)
        assert problem in author.problems()
        assert author.step.caption == text
    author.write(author.fields["caption"], r"{step_limit} {steps} $\frac{a}{n}$ for $5 or $6")
    assert author.problems() == ""


def test_cases_are_built_from_pickers_and_show_which_holds(author):
    user = author.user
    caption = author.fields["caption"]
    type_on(author, "It arrives.")
    author.pick("step", caption.condition_button)
    condition = caption.rows[0].conditions.rows[0]
    author.choose(condition.compare_box, "<")
    author.write(condition.number_field, "1")
    author.pick("step_limit", condition.unit_box)
    user.push(caption.cases.add_button)
    type_on(author, "It diverges.")
    user.keys("Ctrl+Shift+I")
    author.pick("status")
    author.choose(caption.rows[1].conditions.rows[0].option_box, "diverged")
    arrives = Case("It arrives.", (Condition.parse("step < step_limit"),))
    diverges = Case("It diverges.", (Condition.parse("status = diverged"),))
    assert author.saved().steps[0].caption == (arrives, diverges)

    def marked_at(eta):
        type_into(user.control("step").number_control.edit, eta)
        author.settle()
        return [bool(row.shown_label.text()) for row in caption.rows]

    assert marked_at("0.1") == [True, False]
    assert marked_at("0.2") == [False, False]
    assert caption.none_label.isVisible()
    assert marked_at("9") == [False, True]

    press_sign(author, caption.rows[1], "Move up")
    assert author.step.caption == (diverges, arrives)
    press_sign(author, caption.rows[0], "Remove")
    press_sign(author, caption.rows[0], "Remove")
    assert author.step.caption == "It arrives."


def test_undo_in_a_box_is_the_windows_and_brings_back_deleted_words(author):
    type_on(author, "First words")
    author.user.keys("Backspace", "Backspace")
    author.user.keys("Ctrl+A")
    type_on(author, "x")
    captions = []
    for _ in range(3):
        author.user.keys("Ctrl+Z")
        captions.append(author.user.window.focusWidget().toPlainText())
    assert captions == ["First wor", "First words", ""]
    author.user.keys("Ctrl+Shift+Z")
    assert author.step.caption == "First words"


def test_what_would_not_fit_in_a_file_is_refused_and_the_rest_stays(author):
    type_on(author, "Mine")
    author.user.keys("Home")
    QApplication.clipboard().setText("x" * scenes.MAX_TEXT_LENGTH)
    author.user.keys("Ctrl+V")
    assert author.step.caption == author.user.window.focusWidget().toPlainText() == "Mine"
    assert "4,000 characters" in author.problems()

    author.write(author.unfold("derivation"), "\n".join("a" * (MAX_LINES + 1)))
    assert author.saved().steps[0].derivation == ("a",) * MAX_LINES


def test_typing_is_autosaved_without_leaving_the_box(author):
    type_on(author, "Not lost")
    autosave = author.user.window.autosave
    assert autosave.timer.isActive()
    autosave.write()
    assert scenes.decode(autosave.path.read_bytes()).step.caption == "Not lost"


def test_tab_reaches_rows_where_they_were_added_and_then_leaves_the_editor(author):
    user = author.user
    challenge = author.unfold("challenge")
    author.pick("step", challenge.add_button)
    author.editor.title_field.setFocus()
    visited = []
    while author.editor.isAncestorOf(user.window.focusWidget()):
        assert user.window.focusWidget() not in visited
        visited.append(user.window.focusWidget())
        QTest.keyClick(visited[-1], Qt.Key.Key_Tab)
    assert visited.index(challenge.rows[0].number_field.edit) < visited.index(challenge.add_button)
    author.fields["caption"].setFocus()
    user.keys("Ctrl+Shift+L")
    assert user.canvas.hasFocus()
