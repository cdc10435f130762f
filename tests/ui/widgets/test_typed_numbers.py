"""Numbers as people type them."""

import sys

import pytest
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from explorer.core.errors import InputError
from explorer.ui.widgets.typed_numbers import parse_number
from tests.ui.driver import type_into, wait_for


@pytest.mark.parametrize(
    ("text", "number"),
    [("0,5", 0.5), ("−1,25e2", -125), ("0,125", 0.125), ("1,000,000", 1e6), ("1,234.5", 1234.5)],
)
def test_a_comma_is_read_where_it_has_one_meaning(text, number):
    assert parse_number(text) == number


@pytest.mark.parametrize(
    ("text", "cause"), [("1,234", "1234 or 1.234"), ("1,2,3", "not a"), ("nan", "not a")]
)
def test_other_text_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_number(text)


def test_a_number_box_takes_a_decimal_comma(user):
    user.load(lab="svm")
    type_into(user.control("c").number_control.edit, "0,5")
    assert user.session.scene.lab.c == 0.5


def test_cocoas_echo_of_the_command_line_opens_nothing(user, tmp_path):
    (path := tmp_path / "one.fitscene").write_text(
        '{"format": "fit-explorer scene", "version": 1, "points": {"rows": [[1, 2]]}}'
    )
    for file in (sys.orig_argv[0], str(path)):
        QApplication.sendEvent(QApplication.instance(), QFileOpenEvent(file))
    wait_for(lambda: len(user.session.points))
    assert not user.dismiss()
